#ifndef CUDA_LINT_DRIVER_RUN_JOB_H
#define CUDA_LINT_DRIVER_RUN_JOB_H

#include "checks/RuleTable.h"
#include "checks/rules/Options.h"
#include "driver/commands/Unit.h"

namespace cudalint {

/// A unit, and the settings of its syntax rules and of its roots.
struct Job {
  Unit Source;
  std::vector<const RuleInfo *> Rules;
  AnalysisOptions Options;
  /// It uses no CUDA, and is read only for the sake of the files that do.
  bool IsSupporting = false;
  /// It is for the merge base, so in the cache it must not displace today's.
  bool IsOfThePast = false;
  /// It is for --merge, which cannot parse it again for the sake of a fix.
  bool NeedsAllRepairs = false;
};

/// The jobs' indices, those expected to take longest first.
std::vector<size_t> longestFirst(llvm::ArrayRef<Job> Jobs);

} // namespace cudalint

#endif
