#ifndef CUDA_LINT_CHECKS_LOWER_LOWER_H
#define CUDA_LINT_CHECKS_LOWER_LOWER_H

#include "checks/ir/Module.h"

namespace clang {
class ASTContext;
class Sema;
} // namespace clang

namespace cudalint::lower {

/// Lowers the user's code in a tree: for one side, that side's functions and
/// what they use. The caller fills in the module's Path, Variant and
/// Architecture.
///
/// With Semantics, which may be null, it also instantiates the user's code that
/// the bodies of system templates would call, and the device code that the
/// parser has deferred. That adds to the tree.
ir::Module lowerTree(clang::ASTContext &AST, clang::Sema *Semantics,
                     ir::Side Compiled);

} // namespace cudalint::lower

#endif
