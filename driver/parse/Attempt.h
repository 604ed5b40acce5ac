#ifndef CUDA_LINT_DRIVER_PARSE_ATTEMPT_H
#define CUDA_LINT_DRIVER_PARSE_ATTEMPT_H

#include "driver/parse/Readings.h"

namespace cudalint {

/// One run of Clang over a unit.
struct Attempt {
  ErrorLog Log;
  UserDirectives Seen;
  /// Clang got to the end of the file.
  bool Finished = false;

  /// Calls Accept at the end of the file. If that says yes, calls Analyse on
  /// the tree, with broken functions marked as invalid.
  void run(const Unit &Source, const Reading &Way, const ParseOptions &Options,
           llvm::function_ref<bool()> Accept,
           llvm::function_ref<void(clang::ASTContext &)> Analyse);
};

} // namespace cudalint

#endif
