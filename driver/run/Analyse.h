#ifndef CUDA_LINT_DRIVER_RUN_ANALYSE_H
#define CUDA_LINT_DRIVER_RUN_ANALYSE_H

#include "checks/analysis/Options.h"
#include "driver/result/FileResult.h"

namespace cudalint {

/// With the files that it reads, all that decides one unit's result.
struct Job {
  Unit Source;
  std::vector<const RuleInfo *> Rules;
  AnalysisOptions Options;
};

/// What the jobs of a run share. None of it changes a finding.
struct Shortcuts {
  /// False under --no-cache: nothing is kept for, or taken from, another run.
  bool UseCache = true;
  /// From --cache-dir; empty means the default place.
  std::string CacheDir;
};

/// Runs in a worker process.
FileResult analyse(const Job &Work, const Shortcuts &Shared);

} // namespace cudalint

#endif
