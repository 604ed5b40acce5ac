#ifndef CUDA_LINT_DRIVER_RUN_ROUNDS_H
#define CUDA_LINT_DRIVER_RUN_ROUNDS_H

#include "driver/run/Analyse.h"

namespace cudalint {

using JobRunner =
    llvm::function_ref<std::vector<FileResult>(llvm::ArrayRef<Job>)>;

/// Analyses each job alone, and again if the summaries of other units can
/// change its findings. Those come from all of Whole, so a job's result does
/// not depend on which others are in Some.
std::vector<FileResult> runInRounds(llvm::ArrayRef<Job> Some,
                                    llvm::ArrayRef<Job> Whole, JobRunner Run);

} // namespace cudalint

#endif
