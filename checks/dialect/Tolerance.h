#ifndef CUDA_LINT_CHECKS_DIALECT_TOLERANCE_H
#define CUDA_LINT_CHECKS_DIALECT_TOLERANCE_H

namespace clang {
class DiagnosticsEngine;
} // namespace clang

namespace cudalint {

/// Hides the errors that nvcc does not give, and that Clang recovers from with
/// the tree whole. Call it after the engine has its client.
void tolerateWhatNvccAccepts(clang::DiagnosticsEngine &Diagnostics);

} // namespace cudalint

#endif
