#ifndef CUDA_LINT_CHECKS_HOST_LEAKS_H
#define CUDA_LINT_CHECKS_HOST_LEAKS_H

#include "checks/host/World.h"

namespace cudalint::host {

/// Tells of the resources that this path leaves a root without releasing.
/// What a root that RunsOnce loses only once, the program gives back at its
/// end.
/// If the budget cut the root short, only what was lost for good by then
/// counts.
void findLeaks(World &Memory, const Value &Result, bool RunsOnce,
               bool WasCutShort = false);

} // namespace cudalint::host

#endif
