#ifndef CUDA_LINT_DRIVER_RUN_LOWER_H
#define CUDA_LINT_DRIVER_RUN_LOWER_H

#include "driver/run/Codebase.h"
#include "driver/run/Workspace.h"

namespace cudalint {

/// Lowers each job in a worker, unless the cache has its result. The IR of such
/// a one stays in the cache until fetchCode.
Codebase lowerJobs(std::vector<Job> Jobs, llvm::StringRef Root,
                   Workspace &Shared);

/// Gives every unit its Code. One that the cache has lost is lowered again.
void fetchCode(Codebase &Code, Workspace &Shared);

} // namespace cudalint

#endif
