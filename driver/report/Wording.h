#ifndef CUDA_LINT_DRIVER_REPORT_WORDING_H
#define CUDA_LINT_DRIVER_REPORT_WORDING_H

#include "driver/gate/Verdict.h"

#include "llvm/Support/JSON.h"
#include <set>

namespace cudalint {

/// Code that was not fully analysed. Every format lists it beside the findings.
struct Gap {
  /// What stands for the rule where a format needs one.
  llvm::StringRef Kind;
  /// Empty for the run as a whole. Line is 0 for a whole file.
  std::string File;
  unsigned Line = 0;
  std::string Text;
  /// It is a cause of exit status 2.
  bool Fails = false;

  /// "path" or "path:line", from the root.
  std::string where(const Verdict &Result) const;
};

std::vector<Gap> gaps(const Verdict &Result);

constexpr llvm::StringLiteral UnfinishedText =
    "the run was interrupted, so this report is unfinished";

/// For a function that ran out of budget.
std::string overBudgetText(const Remark &Function);

/// A source line cut around a place: printable, without tabs, and not too long.
struct Excerpt {
  std::string Before, Marked, After;
  explicit Excerpt(const Place &At);
};

/// "path:line:column".
std::string position(llvm::StringRef Path, const Place &At);

/// A note at its finding's own place needs no excerpt.
bool sameStart(const Place &A, const Place &B);

/// The macros, the notes, and then the other places of its group.
std::vector<Remark> remarks(const Record &Found);

/// The message, then a line for each remark, with paths from the root.
std::string messageWithNotes(const Verdict &Result, const Record &Found);

/// "2 findings", or "2 findings at 5 places".
std::string countedFindings(const Verdict &Result);

/// The groups in which some place has a fix, by their id.
std::set<llvm::StringRef> groupsWithFix(const Verdict &Result);

llvm::StringRef statusName(FileStatus Status);
llvm::StringRef severityName(Severity Level);

/// For the text or a quoted attribute of XML and HTML. Line ends are kept.
std::string markupEscaped(llvm::StringRef Text);

/// The inputs that show a finding, each with a name and a value.
llvm::json::Array inputsOf(const Record &Found);

} // namespace cudalint

#endif
