#ifndef CUDA_LINT_CHECKS_RULES_INDEX_WIDENING_H
#define CUDA_LINT_CHECKS_RULES_INDEX_WIDENING_H

#include "clang/AST/Expr.h"
#include "clang/Basic/Diagnostic.h"
#include <vector>

namespace cudalint {

/// Casts the first factor of each product in a sum to 64 bits. Gives nothing if
/// the product is computed elsewhere, or inside a macro.
std::vector<clang::FixItHint> widenProduct(const clang::Expr &Sum,
                                           const clang::ASTContext &AST);

} // namespace cudalint

#endif
