#ifndef CUDA_LINT_DRIVER_RUN_WORKERS_H
#define CUDA_LINT_DRIVER_RUN_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <string>

namespace cudalint {

struct WorkerLimits {
  /// 0 means one for each core, as far as the machine's memory allows.
  unsigned Jobs = 0;
  /// For one task; 0 means no limit.
  unsigned Seconds = 300, Mebibytes = 8192;
  /// Until then, an interrupt stops nothing.
  std::chrono::steady_clock::time_point GraceEnd;
};

constexpr llvm::StringLiteral InterruptedCause = "the run was interrupted";

struct WorkerOutcome {
  /// What the task returned, if Cause is empty.
  std::string Output;
  /// Why the process ended early, and what the user can do.
  std::string Cause, Remedy;
  uint64_t PeakBytes = 0;
  bool TimedOut = false;
};

/// Starts Task(0), Task(1)... each in a forked process, so that a crash or a
/// hang costs that task only, and calls Done here as each one ends. After an
/// interrupt, the tasks that are left end with InterruptedCause.
void runWorkers(size_t Count, const WorkerLimits &Limits,
                llvm::function_ref<std::string(size_t)> Task,
                llvm::function_ref<void(size_t, WorkerOutcome)> Done);

/// The same for tasks that are too small for a process each. A worker takes a
/// row of them, and when one fails another worker goes on with the rest.
void runInBatches(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<std::string(size_t)> Task,
                  llvm::function_ref<void(size_t, WorkerOutcome)> Done);

/// Whether an interrupt has come, and its grace has run out.
bool mustStop(const WorkerLimits &Limits);

} // namespace cudalint

#endif
