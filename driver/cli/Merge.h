#ifndef CUDA_LINT_DRIVER_CLI_MERGE_H
#define CUDA_LINT_DRIVER_CLI_MERGE_H

#include "driver/cli/Deliver.h"

namespace cudalint {

/// For --merge: analyses what the shards have lowered.
llvm::Expected<ExitStatus> mergeShards(const Options &Given);

} // namespace cudalint

#endif
