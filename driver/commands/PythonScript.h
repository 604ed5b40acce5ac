#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONSCRIPT_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONSCRIPT_H

#include "driver/commands/PythonValue.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudalint::python {

/// A call of a function that the script does not define.
struct Call {
  /// The last part of the function's name. Empty if that is unknown.
  llvm::StringRef Callee;
  const Arguments &Given;
  size_t Offset = 0;
  /// The branches of unknown outcome that it lies in.
  llvm::ArrayRef<const Node *> Branches;

  /// The value does not depend on a branch other than these.
  bool isSure(const Value &Argument) const;
};

enum class Branching {
  /// As a build with no options would. Where the outcome is unknown, both
  /// sides are followed, and the first one's assignments stand.
  AsBuilt,
  /// Both sides of every branch, of which one's assignments stand.
  PreferThen,
  PreferElse
};

/// Follows the script's strings and lists into its calls. Nothing is run or
/// imported. False if it was too long to be followed to its end.
bool followScript(const Node &Script, llvm::StringRef Path, Branching Way,
                  llvm::function_ref<void(const Call &)> Visit);

} // namespace cudalint::python

#endif
