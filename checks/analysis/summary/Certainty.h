#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_CERTAINTY_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_CERTAINTY_H

#include "checks/analysis/host/Value.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::host {

/// Tells the code that runs on every call of a root, barring errors, null
/// pointers and empty ranges. It goes by syntax, because a path forgets the
/// conditions that differ where it joins another.
class Certainty {
public:
  bool isAlwaysReached(Place At);

private:
  /// False if what follows the statement may be jumped over.
  bool mark(const clang::Stmt *Code);

  llvm::DenseSet<const clang::FunctionDecl *> Marked;
  llvm::DenseSet<std::pair<const clang::FunctionDecl *, clang::SourceLocation>>
      Reached;
  const clang::FunctionDecl *Current = nullptr;
};

} // namespace cudalint::host

#endif
