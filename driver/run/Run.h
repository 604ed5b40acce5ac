#ifndef CUDA_LINT_DRIVER_RUN_RUN_H
#define CUDA_LINT_DRIVER_RUN_RUN_H

#include "driver/run/Analyse.h"
#include "driver/run/Workers.h"

namespace cudalint {

/// One result for each job, in the jobs' order.
std::vector<FileResult> runJobs(llvm::ArrayRef<Job> Jobs,
                                const Shortcuts &Shared,
                                const WorkerLimits &Limits, bool ShowProgress);

/// The jobs' indices, those expected to take longest first.
std::vector<size_t> longestFirst(llvm::ArrayRef<Job> Jobs);

} // namespace cudalint

#endif
