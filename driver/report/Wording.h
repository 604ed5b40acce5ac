#ifndef CUDA_LINT_DRIVER_REPORT_WORDING_H
#define CUDA_LINT_DRIVER_REPORT_WORDING_H

#include "driver/gate/Verdict.h"

namespace cudalint {

/// What stands for the rule where a format lists unread files as findings.
constexpr llvm::StringLiteral NotAnalysedRule = "cuda-lint-not-analysed";

/// A source line cut around a place: printable, without tabs, and not too long.
struct Excerpt {
  std::string Before, Marked, After;
  explicit Excerpt(const Place &At);
};

/// "path:line:column".
std::string position(llvm::StringRef Path, const Place &At);

/// A note at its finding's own place needs no excerpt.
bool sameStart(const Place &A, const Place &B);

/// The macros, then the notes.
std::vector<Remark> remarks(const Record &Found);

/// The message, then a line for each remark, with paths from the root.
std::string messageWithNotes(const Verdict &Result, const Record &Found);

/// Why a file was not fully analysed, and the remedy.
std::string whyIncomplete(const Verdict &Result, const FileResult &File);

llvm::StringRef statusName(FileStatus Status);
llvm::StringRef severityName(Severity Level);

/// For the text or a quoted attribute of XML and HTML. Line ends are kept.
std::string markupEscaped(llvm::StringRef Text);

} // namespace cudalint

#endif
