#ifndef CUDA_LINT_DRIVER_RUN_PROJECT_H
#define CUDA_LINT_DRIVER_RUN_PROJECT_H

#include "checks/config/ConfigTree.h"
#include "driver/commands/FindUnits.h"
#include "driver/run/Job.h"
#include "driver/run/Options.h"

namespace cudalint {

/// The jobs that a command line asks for, and the settings that govern them.
class Project {
public:
  static llvm::Expected<Project> open(const Options &Given);

  /// The folder that paths in baselines and CI reports are relative to.
  llvm::StringRef root() const { return Root; }
  llvm::ArrayRef<Job> jobs() const { return Jobs; }
  /// With those of the files that use no CUDA and may help with the others.
  std::vector<Job> jobsWithSupport() const;
  /// How many more of those there are, past the bound on their cost.
  size_t supportLeftOut() const { return LeftOut; }
  /// Its units have moved to the jobs.
  const Discovery &inputs() const { return Found; }

  /// A header's settings are read when a finding in it calls for them.
  ConfigTree &configs() const { return Configs; }

  bool excludes(llvm::StringRef Path, bool IsFolder = false) const;

private:
  llvm::Error readSettings(const Options &Given, llvm::StringRef Path);
  llvm::Expected<Discovery> discover(const Config &Settings,
                                     Inputs Asked) const;
  llvm::Error applyOwnFlags(const Config &Used, const Inputs &Asked);
  llvm::Error makeJobs(const Options &Given);

  std::string Root;
  mutable ConfigTree Configs;
  IgnoreRules Excludes;
  Discovery Found;
  std::vector<Job> Jobs, Supporting;
  size_t LeftOut = 0;
};

} // namespace cudalint

#endif
