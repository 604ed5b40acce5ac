#ifndef CUDA_LINT_DRIVER_FIX_FIX_H
#define CUDA_LINT_DRIVER_FIX_FIX_H

#include "driver/gate/Verdict.h"

namespace cudalint {

/// The run whose findings are repaired.
struct FixContext {
  std::vector<Job> Jobs;
  /// One for each job. AnalyseAgain keeps them current.
  std::vector<FileResult> Results;
  const Workspace &Shared;
  bool TakesUnsafe = false;
};

/// The verdict on the project after files have changed.
using AnalyseAgain = llvm::function_ref<llvm::Expected<Verdict>()>;

/// Repairs the files, and returns the number of findings that are left.
llvm::Expected<size_t> applyFixes(Verdict Result, const FixContext &Run,
                                  AnalyseAgain Again);

/// The first round of applyFixes, as a patch.
std::string patchOfFixes(const Verdict &Result, const FixContext &Run);

} // namespace cudalint

#endif
