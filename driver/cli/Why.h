#ifndef CUDA_LINT_DRIVER_CLI_WHY_H
#define CUDA_LINT_DRIVER_CLI_WHY_H

#include "driver/cli/Deliver.h"

namespace cudalint {

/// For --why: prints what the analysis saw at one line.
llvm::Expected<ExitStatus> explainLine(const Options &Given);

} // namespace cudalint

#endif
