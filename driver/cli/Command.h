#ifndef CUDA_LINT_DRIVER_CLI_COMMAND_H
#define CUDA_LINT_DRIVER_CLI_COMMAND_H

#include "driver/cli/CommandLine.h"
#include "driver/gate/Verdict.h"

namespace cudalint {

/// Does what the command line asks.
llvm::Expected<ExitStatus> runCommand(const Options &Given);

} // namespace cudalint

#endif
