#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONTOKENS_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONTOKENS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint::python {

struct Token {
  enum { Word, Literal, Punctuation, EndOfLine, EndOfFile } Kind = EndOfFile;
  /// A literal's text lies between its quotes, and Prefix before them.
  llvm::StringRef Text, Prefix;
  size_t Offset = 0;
  /// That of the statement's first line.
  size_t Indentation = 0;
  bool LacksClosingQuote = false;
};

/// Lines inside brackets are joined, and empty lines are left out.
std::vector<Token> tokenize(llvm::StringRef Text);

/// Takes one character or escape sequence from the text of a literal that is
/// not raw, and gives what it stands for.
std::string takeCharacter(llvm::StringRef &Text);

} // namespace cudalint::python

#endif
