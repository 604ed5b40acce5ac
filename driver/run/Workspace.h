#ifndef CUDA_LINT_DRIVER_RUN_WORKSPACE_H
#define CUDA_LINT_DRIVER_RUN_WORKSPACE_H

#include "driver/cache/Store.h"
#include "driver/parse/Parse.h"
#include "driver/parse/PrefixPlan.h"
#include "driver/run/Job.h"
#include "driver/run/Options.h"

namespace cudalint {

/// What the stages of a run share. None of it changes a finding.
class Workspace {
public:
  /// With no cache, as for --merge.
  explicit Workspace(const WorkerLimits &Limits) : Limits(Limits) {}
  /// For a run that parses so many files.
  Workspace(const Options &Given, size_t Files);
  Workspace(const Workspace &) = delete;
  /// Trims the cache, or removes the folder that stood in for it.
  ~Workspace();

  /// Null if results are not kept.
  const Store *results() const { return KeepsResults ? &*Cache : nullptr; }

  /// Which headers the jobs precompile together.
  PrefixPlan planFor(llvm::ArrayRef<Job> Jobs) const;
  ParseOptions parsing(const PrefixPlan &Plan, WatchedDisk &Disk) const {
    return {TakesShortcuts, Cache ? &*Cache : nullptr, &Plan, &Disk};
  }

  /// Draws on standard error if asked to, and wipes the line when all is done.
  void drawProgress(size_t Done, size_t Total) const;

  WorkerLimits Limits;
  bool ShowsProgress = false;
  /// Is told whatever drawProgress is.
  std::function<void(size_t Done, size_t Total)> OnProgress;
  /// Something may have been written to the cache.
  bool CacheHasGrown = false;

private:
  bool TakesShortcuts = false, KeepsResults = false;
  std::optional<Store> Cache;
  /// Set if Cache lies there, for this run alone.
  std::string TemporaryFolder;
};

} // namespace cudalint

#endif
