#ifndef CUDA_LINT_DRIVER_GATE_VERDICT_H
#define CUDA_LINT_DRIVER_GATE_VERDICT_H

#include "driver/gate/Survey.h"

namespace cudalint {

enum ExitStatus { Clean = 0, HasFindings = 1, Trouble = 2 };

/// What is reported. It does not depend on the order of the work.
struct Verdict {
  std::string Root, WorkingFolder;
  /// Sorted, each file once with its worst outcome.
  std::vector<FileResult> Files;
  /// Likewise, those that the build seems to leave out and that were not read
  /// whole.
  std::vector<FileResult> Skipped;
  /// Likewise, those that use no CUDA and were read to support the others.
  std::vector<FileResult> Supporting;
  size_t SupportLeftOut = 0;
  /// The functions whose analysis stopped at the step budget, with their names.
  std::vector<Remark> OverBudget;
  /// One for each rule and place.
  std::vector<Record> Findings;
  /// The same, once for each cause.
  std::vector<Record> Causes;
  /// The same as people are shown them: those that share a culprit as one.
  std::vector<Record> Groups;
  /// As in Survey.
  std::map<std::string, std::string> Texts;
  Sites Reach;
  Effort Spent;
  std::vector<std::string> Rules;
  /// Baseline entries whose fault is certainly gone.
  Baseline Stale;
  /// Those that hid nothing, but that this run cannot judge.
  Baseline Undecided;
  std::vector<std::string> Warnings;
  bool Unfinished = false;
  /// In groups.
  size_t HiddenByBaseline = 0, HiddenByDiff = 0;
  ExitStatus Status = Clean;

  /// A path for people and editors, and one for CI systems.
  llvm::StringRef shown(llvm::StringRef Path) const;
  llvm::StringRef inProject(llvm::StringRef Path) const;

  /// The files that were not fully analysed.
  std::vector<const FileResult *> incomplete() const;
};

/// A shard cannot tell which comments and baseline entries are left unused.
Verdict judge(Survey All, bool IsShard = false);

} // namespace cudalint

#endif
