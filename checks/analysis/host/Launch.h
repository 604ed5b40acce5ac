#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_LAUNCH_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_LAUNCH_H

#include "checks/analysis/host/Work.h"
#include <array>

namespace cudalint::host {

struct Argument {
  /// As written; for a launch through an array of arguments, that array.
  const clang::Expr *Written = nullptr;
  /// For a struct, a pointer to the copy.
  Value Is;
};

/// One launch in one calling context. Objects, call sites and divisions die
/// with the analysis of the root, so copy what must outlive onLaunch.
struct Launch {
  const clang::Expr *Written = nullptr;
  Place At;
  /// Null if it is not known which kernel runs.
  const clang::FunctionDecl *Kernel = nullptr;
  /// Always of kind Number, if only an unknown atom.
  std::array<Value, 3> Grid, Block;
  Value SharedBytes;
  /// May be null.
  const clang::Expr *GridWritten = nullptr, *BlockWritten = nullptr,
                    *SharedWritten = nullptr;
  Value Stream;
  const clang::Expr *StreamWritten = nullptr;
  Lane On;
  /// Empty when launch attributes may have made it so.
  std::optional<bool> Cooperative = false;
  /// The most dynamic shared memory that any code can have opted in to.
  int64_t SharedOptIn = Unbounded;
  /// A child launch.
  bool FromDevice = false;
  /// One for each parameter, or none if they are not known.
  llvm::SmallVector<Argument, 8> Arguments;

  /// Reads memory as it is at the launch: a struct argument's fields, say.
  llvm::function_ref<Value(const Value &Address, clang::QualType)> Load;
  /// The bytes from a pointer to the end of its buffer.
  llvm::function_ref<std::optional<Integer>(const Value &)> BytesLeft;
  /// Decides a comparison from the branches taken on the way to the launch.
  llvm::function_ref<std::optional<bool>(const Integer &)> Holds;
  /// Whether a branch on the way tested an atom of this integer, as a check
  /// that a size divides evenly does, even if it has been left since.
  llvm::function_ref<bool(const Integer &)> WasTested;
  /// Where host code built the object with virtual functions that lies at an
  /// address, or whose bytes were copied there. Invalid if it did not.
  llvm::function_ref<clang::SourceLocation(const Value &)> HostBuiltAt;
};

} // namespace cudalint::host

#endif
