#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONSYNTAX_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONSYNTAX_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint::python {

/// As much of Python's syntax as bears on strings and lists of them.
struct Node {
  enum Form {
    /// Any other expression, with those inside it.
    Other,
    /// Text is a variable's name, or the dotted name of what is imported.
    Name,
    Import,
    Number,
    /// Text lies between the quotes, at Offset. Operator is the prefix.
    Literal,
    /// Adjacent literals.
    String,
    /// Also a tuple or a set. A dictionary's keys and values alternate.
    List,
    Dictionary,
    /// The callee, and then the arguments.
    Call,
    /// Text=Parts[0], as an argument or a parameter.
    Keyword,
    /// Parts[0].Text, and Parts[0][Parts[1]].
    Attribute,
    Index,
    Unary,
    Binary,
    /// The condition and both sides, as an expression or as a statement.
    If,
    Block,
    /// The targets, and last the value.
    Assign,
    /// The target, the sequence and the body.
    For,
    /// Text is the name. The parameters, and the body.
    Function,
    Return
  };
  Form Kind = Other;
  std::string Text, Operator;
  size_t Offset = 0;
  std::vector<Node> Parts;
};

struct Module {
  Node Body{Node::Block};
  /// A string has no end, or something was nested too deeply to be kept.
  bool IsIncomplete = false;
};

/// Never fails: what it does not know becomes Other.
Module parse(llvm::StringRef Text);

} // namespace cudalint::python

#endif
