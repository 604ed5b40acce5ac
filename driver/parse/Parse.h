#ifndef CUDA_LINT_DRIVER_PARSE_PARSE_H
#define CUDA_LINT_DRIVER_PARSE_PARSE_H

#include "driver/commands/Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint {

enum class FileStatus { Analysed, Partial, Failed };

struct ParseOutcome {
  FileStatus Status = FileStatus::Analysed;
  /// For a file not fully analysed: the first cause, free of its place so that
  /// equal causes group; that place, as file:line:column; and the remedy.
  std::string Cause, Place, Remedy;
};

/// Parses the unit once for each side or architecture on which the user's code
/// can differ, and hands each tree to Analyse.
ParseOutcome parseUnit(const Unit &Source,
                       llvm::function_ref<void(clang::ASTContext &)> Analyse);

} // namespace cudalint

#endif
