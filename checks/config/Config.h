#ifndef CUDA_LINT_CHECKS_CONFIG_CONFIG_H
#define CUDA_LINT_CHECKS_CONFIG_CONFIG_H

#include "checks/RuleTable.h"
#include "checks/analysis/Options.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace cudalint {

constexpr llvm::StringLiteral ConfigName = ".cuda-lint.yaml";

/// In the order of Severity. "never" is above them all, and only a threshold.
constexpr llvm::StringRef SeverityNames[] = {"advice", "warning", "error",
                                             "never"};

/// Globs of paths, read as lines of a .gitignore are, but with no negation.
class PathFilter {
public:
  llvm::Error add(llvm::StringRef Glob);
  bool matches(llvm::StringRef RelativePath) const;

private:
  struct Pattern {
    /// A GlobPattern points into its text.
    std::shared_ptr<std::string> Text;
    llvm::GlobPattern Glob;
    bool Anchored;
  };
  std::vector<Pattern> Patterns;
};

/// The settings of one folder tree, for the program and the plugin alike.
struct Config {
  /// Both empty if there is no file.
  std::string File, Folder;
  /// Globs in clang-tidy's form.
  std::string Checks;
  /// Later entries win.
  std::vector<std::pair<std::string, Severity>> Severities;
  /// An index into SeverityNames.
  unsigned FailOn = 0;
  PathFilter Excludes;
  std::vector<std::string> Flags;
  AnalysisOptions Options;

  bool excludes(llvm::StringRef Path) const;
  std::optional<Severity> severity(llvm::StringRef Rule) const;
  /// The default set, changed by Checks and then by MoreChecks.
  std::vector<const RuleInfo *> rules(llvm::StringRef MoreChecks = "") const;
};

/// The nearest configuration file in or above an absolute path, or "".
std::string findConfig(llvm::StringRef Path);

/// An empty path gives the defaults.
llvm::Expected<Config> readConfig(llvm::StringRef Path);

/// Refuses a glob that names no rule.
llvm::Error checkRuleGlobs(llvm::StringRef Globs);

} // namespace cudalint

#endif
