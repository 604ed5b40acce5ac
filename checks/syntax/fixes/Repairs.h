#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIRS_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIRS_H

#include "checks/syntax/fixes/Site.h"

namespace cudalint::fixes {

// Each gives the edits for a finding of its rule, or none if it is in doubt.
Edits constructDim3(const Site &At);
Edits correctDirection(const Site &At);
Edits matchAllocator(const Site &At);
Edits nameSymbol(const Site &At);
Edits useSymbolForm(const Site &At);
Edits widenProducts(const Site &At);

// These get the function, and the name in it that is reported.
Edits useCurrentStream(const clang::FunctionDecl &Function,
                       const clang::NamedDecl &Reported, SourceTexts &Texts);
Edits addDeviceGuard(const clang::FunctionDecl &Function,
                     const clang::NamedDecl &Reported, SourceTexts &Texts);

/// Whether the file has ATen's headers.
bool usesTorch(const clang::ASTContext &AST);

/// Whether widenProducts could find a factor to widen.
bool holdsNarrowProduct(const clang::Expr &Code);

} // namespace cudalint::fixes

#endif
