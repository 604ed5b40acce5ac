#ifndef CUDA_LINT_CHECKS_LOWER_LIBRARY_H
#define CUDA_LINT_CHECKS_LOWER_LIBRARY_H

// The user's code that system code calls. The parser skips system bodies, so
// much of it is neither named in the tree nor instantiated.

#include "checks/lower/Context.h"

namespace clang {
class Sema;
} // namespace clang

namespace cudalint::lower {

/// Sets ir::Type::Destructor for a class, or for the elements of an array.
void addDestructor(Context &C, clang::QualType Type);

/// Lists the members of the classes among a system function's template
/// arguments, and gives the function its callback if it has one. Semantics may
/// be null: then only members that are in the tree are listed.
void addLibraryCalls(Context &C, clang::Sema *Semantics,
                     const clang::FunctionDecl &System, ir::FunctionId Id);

/// Defines what addLibraryCalls has asked for.
void instantiateLibraryCalls(clang::Sema &Semantics);

/// Gives an instance of the user's the body that the parser has skipped.
void instantiateDeferred(clang::Sema &Semantics,
                         const clang::FunctionDecl &Function);

} // namespace cudalint::lower

#endif
