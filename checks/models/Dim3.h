#ifndef CUDA_LINT_CHECKS_MODELS_DIM3_H
#define CUDA_LINT_CHECKS_MODELS_DIM3_H

#include "llvm/ADT/StringRef.h"

namespace cudalint::api {

/// The class that holds the extents of a grid or a block.
constexpr llvm::StringLiteral Dim3Name = "dim3";

} // namespace cudalint::api

#endif
