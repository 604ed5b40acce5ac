#ifndef CUDA_LINT_DRIVER_RUN_SETTLE_H
#define CUDA_LINT_DRIVER_RUN_SETTLE_H

#include "driver/commands/Export.h"
#include "driver/run/Project.h"

namespace cudalint {

/// Parses the project's files, to learn the flags that a run reads them with.
std::vector<SettledFile> settleFlags(const Project &Code, const Options &Given);

} // namespace cudalint

#endif
