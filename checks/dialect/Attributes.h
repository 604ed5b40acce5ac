#ifndef CUDA_LINT_CHECKS_DIALECT_ATTRIBUTES_H
#define CUDA_LINT_CHECKS_DIALECT_ATTRIBUTES_H

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint {

/// The compatibility header parses __host__, __device__, __constant__ and
/// __shared__ as annotations. This gives the user's declarations the attributes
/// that Clang would have given them. It does nothing to a file that was parsed
/// without that header.
void restoreCudaAttributes(clang::ASTContext &Context);

} // namespace cudalint

#endif
