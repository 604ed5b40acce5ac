#ifndef CUDA_LINT_DRIVER_LSP_REPORT_H
#define CUDA_LINT_DRIVER_LSP_REPORT_H

#include "driver/result/Serialise.h"

namespace cudalint::editor {

/// Says that code was not analysed, so that it does not pass for clean.
struct Notice {
  std::string Text;
  /// As in Place.
  unsigned Line = 1, Column = 1;
  /// The command line would fail for it.
  bool Fails = false;

  /// It stands at the outcome's place, if that lies in File.
  static Notice of(llvm::StringRef Lead, const ParseOutcome &Outcome,
                   llvm::StringRef File, llvm::StringRef Root);
};

struct RatedFinding {
  Record Found;
  Severity Level = Severity::Warning;
};

struct FileReport {
  std::vector<RatedFinding> Findings;
  std::vector<Notice> Notices;
};

/// What the editor is to show, by real path.
using Report = std::map<std::string, FileReport>;

inline auto fields(Notice &N) {
  return std::tie(N.Text, N.Line, N.Column, N.Fails);
}
inline auto fields(RatedFinding &F) {
  return std::tie(F.Found, F.Found.Others, F.Level);
}
inline auto fields(FileReport &R) { return std::tie(R.Findings, R.Notices); }

struct Index;

/// Filters the results of all units as the command line does. The open files
/// also get notices that others do without.
Report reportOn(const Index &Known, llvm::ArrayRef<std::string> OpenFiles);

} // namespace cudalint::editor

#endif
