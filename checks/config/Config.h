#ifndef CUDA_LINT_CHECKS_CONFIG_CONFIG_H
#define CUDA_LINT_CHECKS_CONFIG_CONFIG_H

#include "checks/RuleTable.h"
#include "checks/config/IgnoreRules.h"
#include "checks/rules/Options.h"
#include "llvm/Support/Error.h"

namespace cudalint {

constexpr llvm::StringRef ConfigNames[] = {".cuda-lint.yaml", ".cuda-lint.yml"};

/// In the order of Severity. "never" is above them all, and only a threshold.
constexpr llvm::StringRef SeverityNames[] = {"advice", "warning", "error",
                                             "never"};

/// The settings of one folder tree, for the program and the plugin alike.
struct Config {
  /// Both empty if there is no file.
  std::string File, Folder;
  /// Globs in clang-tidy's form.
  std::string Checks;
  /// Later entries win.
  std::vector<std::pair<std::string, Severity>> Severities;
  /// An index into SeverityNames.
  std::optional<unsigned> FailOn;
  IgnoreRules Excludes;
  std::vector<std::string> Flags;
  AnalysisOptions Options;

  std::optional<Severity> severity(llvm::StringRef Rule) const;
  /// Flags as words, with include paths taken from Folder.
  std::vector<std::string> compilerFlags() const;
  /// The default set, changed by Checks and then by MoreChecks.
  std::vector<const RuleInfo *> rules(llvm::StringRef MoreChecks = "") const;
};

/// The nearest configuration file in or above an absolute path, or "".
std::string findConfig(llvm::StringRef Path);

/// An empty path gives the defaults.
llvm::Expected<Config> readConfig(llvm::StringRef Path);
llvm::Expected<Config> parseConfig(llvm::StringRef Path, llvm::StringRef Text);

/// Refuses a glob that names no rule.
llvm::Error checkRuleGlobs(llvm::StringRef Globs);

} // namespace cudalint

#endif
