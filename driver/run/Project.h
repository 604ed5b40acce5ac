#ifndef CUDA_LINT_DRIVER_RUN_PROJECT_H
#define CUDA_LINT_DRIVER_RUN_PROJECT_H

#include "checks/config/Config.h"
#include "driver/cli/Options.h"
#include "driver/run/Analyse.h"

namespace cudalint {

/// The jobs that a command line asks for, and the settings that govern them.
class Project {
public:
  static llvm::Expected<Project> open(const Options &Given);

  /// The folder that paths in baselines and CI reports are relative to.
  llvm::StringRef root() const { return Root; }
  llvm::ArrayRef<Job> jobs() const { return Jobs; }

  /// The settings of the run as a whole, and of one of its units.
  const Config &config() const { return Configs.at(MainConfig); }
  const Config &config(llvm::StringRef UnitFile) const;
  std::vector<std::string> configFiles() const;

  bool excludes(llvm::StringRef Path) const;

private:
  llvm::Expected<std::vector<Unit>> units(const Options &Given);
  llvm::Error load(const std::string &ConfigFile);
  std::string configFileFor(llvm::StringRef Path) const;

  std::string Root, MainConfig;
  bool ConfigIsForced = false;
  std::map<std::string, Config> Configs;
  IgnoreRules Excludes;
  std::vector<Job> Jobs;
};

} // namespace cudalint

#endif
