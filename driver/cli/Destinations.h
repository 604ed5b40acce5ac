#ifndef CUDA_LINT_DRIVER_CLI_DESTINATIONS_H
#define CUDA_LINT_DRIVER_CLI_DESTINATIONS_H

#include "driver/run/Options.h"

namespace cudalint {

/// Refuses to let a report, a baseline or a depfile replace anything that the
/// run reads, Inputs among them, or that looks like source code or settings.
llvm::Error checkDestinations(const Options &Given,
                              llvm::ArrayRef<std::string> Inputs = {});

} // namespace cudalint

#endif
