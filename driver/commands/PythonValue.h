#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONVALUE_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONVALUE_H

#include "driver/commands/PythonSyntax.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <optional>

namespace cudalint::python {

/// What reading a script tells of an expression.
struct Value {
  enum Form {
    /// Text is its dotted name, if it has one.
    Unknown,
    /// Text is None, True, False or a number.
    Constant,
    /// Also a path. UnknownValue stands in Text for what is not known.
    String,
    List,
    /// Its keys and values alternate.
    Dictionary,
    Function,
    /// A string that was read from a file.
    FileText
  };
  Form Kind = Unknown;
  std::string Text;
  /// Those that a string consists of. Empty if it was computed.
  std::vector<const Node *> Literals;
  /// Shared, as in Python.
  std::vector<Value> *Items = nullptr;
  const Node *Definition = nullptr;
  /// The innermost branch of unknown outcome in which it was written.
  const Node *Branch = nullptr;

  static Value text(std::string Text) { return {String, std::move(Text)}; }
  static Value none() { return {Constant, "None"}; }
  static Value truth(std::optional<bool> Holds) {
    return Holds ? Value{Constant, *Holds ? "True" : "False"} : Value();
  }

  /// As str() would give it.
  std::string spelt() const;
  /// A constant, or a string with no unknown part.
  bool isKnown() const;
  std::optional<bool> isTrue() const;
  /// A list's items, none for None, and otherwise the value itself.
  llvm::ArrayRef<Value> items() const;
  /// Null unless it is a dictionary with that key.
  Value *find(llvm::StringRef Key) const;
};

/// Holds the items of all lists and dictionaries.
class Heap {
public:
  Value list(std::vector<Value> Items, Value::Form Kind = Value::List) {
    return {.Kind = Kind, .Items = &Lists.emplace_back(std::move(Items))};
  }

private:
  std::deque<std::vector<Value>> Lists;
};

struct Arguments {
  std::vector<Value> Positional;
  llvm::StringMap<Value> Keywords;

  /// None if it is not given.
  Value get(llvm::StringRef Keyword, size_t Position = SIZE_MAX) const;
};

/// The standard library and PyTorch, as they are for a build on Linux with CUDA
/// and no environment variable. Name is dotted. Folder is the script's.
Value libraryConstant(llvm::StringRef Name);
Value callLibrary(llvm::StringRef Name, const Arguments &Given,
                  llvm::StringRef Folder, Heap &Lists);

/// Of a string, a path, a list or a dictionary.
Value callMethod(const Value &Object, llvm::StringRef Name,
                 const Arguments &Given, Heap &Lists);
Value attributeOf(const Value &Object, llvm::StringRef Name);

/// Neither "and" nor "or".
Value applyOperator(llvm::StringRef Operator, const Value &Left,
                    const Value &Right, Heap &Lists);

} // namespace cudalint::python

#endif
