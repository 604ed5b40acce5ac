// The calls and branches by which execution gets somewhere, as findings tell
// it.

#ifndef CUDA_LINT_CHECKS_SYMBOLIC_ROUTE_H
#define CUDA_LINT_CHECKS_SYMBOLIC_ROUTE_H

#include "checks/symbolic/Path.h"

namespace cudalint::symbolic {

/// The calls that the user wrote, outermost first. Only a launch has a text.
std::vector<Note> stackOf(const CallSite *Within);

/// The last few tests that a path depends on, in its order.
std::vector<Note> branchesOf(const Path *Taken);

} // namespace cudalint::symbolic

#endif
