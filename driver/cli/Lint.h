#ifndef CUDA_LINT_DRIVER_CLI_LINT_H
#define CUDA_LINT_DRIVER_CLI_LINT_H

#include "driver/cli/Deliver.h"

namespace cudalint {

/// A run that reads the project's source files, or a shard of one.
llvm::Expected<ExitStatus> lintProject(const Options &Given,
                                       const Project &Code);

} // namespace cudalint

#endif
