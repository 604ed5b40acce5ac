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

/// Whether widenProducts could find a factor to widen.
bool holdsNarrowProduct(const clang::Expr &Code);

} // namespace cudalint::fixes

#endif
