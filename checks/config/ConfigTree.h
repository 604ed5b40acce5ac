#ifndef CUDA_LINT_CHECKS_CONFIG_CONFIGTREE_H
#define CUDA_LINT_CHECKS_CONFIG_CONFIGTREE_H

#include "checks/config/Config.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cudalint {

/// All the configuration files of a project. Paths are absolute.
class ConfigTree {
public:
  /// Reads the files of the project around Path. Forced, unless it is empty,
  /// stands in for them all. Nothing is read in the folders that Excluded
  /// names.
  static llvm::Expected<ConfigTree> open(llvm::StringRef Path,
                                         llvm::StringRef Forced = "",
                                         const IgnoreRules &Excluded = {});

  ConfigTree() = default;
  ConfigTree(ConfigTree &&) = default;
  ConfigTree &operator=(ConfigTree &&) = default;

  /// The nearest file in or above Path, or the defaults if there is none.
  llvm::Expected<const Config &> governing(llvm::StringRef Path);

  /// For a finding in File that the analysis of Unit gave. A header outside
  /// the project, with no configuration above it, takes that of the unit.
  llvm::Expected<const Config &> governing(llvm::StringRef File,
                                           llvm::StringRef Unit);

  /// Whether File is such a header. Its configuration must have been read.
  bool followsUnit(llvm::StringRef File);

  /// Whether a file that has been read excludes Path.
  bool excludes(llvm::StringRef Path, bool IsFolder = false) const;

  /// Those that are on anywhere, since a unit's findings may lie in any header.
  std::vector<const RuleInfo *> rules(const Config &Own,
                                      llvm::StringRef MoreChecks = "") const;

  /// Own's options, with the descriptions of the whole project.
  AnalysisOptions options(const Config &Own) const;

  /// The files that have been read, by path.
  const std::map<std::string, Config> &files() const { return Files; }

  /// Files that look like a configuration, and are not read under that name.
  llvm::ArrayRef<std::string> misnamed() const { return Misnamed; }

private:
  llvm::Expected<const Config &> load(const std::string &File);
  llvm::Error search(const std::string &Folder, IgnoreRules Ignored,
                     const IgnoreRules &Excluded);

  std::string Forced, Top;
  bool LeavesFilesToDefaults = false;
  std::map<std::string, Config> Files;
  llvm::StringMap<const Config *> ByPath;
  std::vector<std::string> Misnamed;
};

} // namespace cudalint

#endif
