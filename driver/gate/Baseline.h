#ifndef CUDA_LINT_DRIVER_GATE_BASELINE_H
#define CUDA_LINT_DRIVER_GATE_BASELINE_H

#include "driver/result/FileResult.h"

namespace cudalint {

/// An old fault. It holds no line number, so it outlasts edits around it.
struct BaselineEntry {
  /// Relative to the root of the run that wrote it.
  std::string File;
  std::string Rule, Function, Code;
  /// As in Record. An entry without it hides its statement for every cause.
  std::string Origins;
  /// The call that causes it. All empty if no caller has a part.
  std::string CauseFile, CauseFunction, CauseCode;
  /// Recorded with --edge-inputs, so a run without it may not see the fault.
  bool AtEdge = false;

  bool hasCause() const {
    return !CauseFile.empty() || !CauseFunction.empty() || !CauseCode.empty();
  }

  static BaselineEntry of(const Record &Found, llvm::StringRef Root);
  auto operator<=>(const BaselineEntry &) const = default;
};
inline auto fields(BaselineEntry &E) {
  return std::tie(E.File, E.Rule, E.Function, E.Code, E.Origins, E.CauseFile,
                  E.CauseFunction, E.CauseCode, E.AtEdge);
}
using Baseline = std::vector<BaselineEntry>;

/// Text that is no baseline of any release.
struct DamagedBaseline : llvm::ErrorInfo<DamagedBaseline, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static inline char ID = 0;
};

llvm::Expected<Baseline> readBaseline(llvm::StringRef Path);
/// Path serves only the messages.
llvm::Expected<Baseline> parseBaseline(llvm::StringRef Path,
                                       llvm::StringRef Text);
std::string printBaseline(Baseline Entries);

/// Lets each entry cancel one cause, or if it has none all those of one place,
/// and returns the entries left over. An entry whose file IsGone may follow its
/// function into another file.
Baseline cancel(std::vector<Record> &Findings, Baseline Entries,
                llvm::StringRef Root,
                llvm::function_ref<bool(llvm::StringRef File)> IsGone);

} // namespace cudalint

#endif
