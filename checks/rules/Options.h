#ifndef CUDA_LINT_CHECKS_RULES_OPTIONS_H
#define CUDA_LINT_CHECKS_RULES_OPTIONS_H

#include <string>
#include <vector>

namespace cudalint {

/// What the user may tell the analysis about the program and its target.
struct AnalysisOptions {
  /// The target has HMM or ATS, so kernels may use pageable host memory.
  bool PageableMemoryAccess = false;
  /// Also report faults that need an empty or a huge input.
  bool EdgeInputs = false;
  /// Wrappers that are not in sight, each as "name: description" in the form
  /// that api::parseUserFunction reads.
  std::vector<std::string> UserFunctions;
  /// Fill RootResult::RuleSeconds. It changes no finding.
  bool TimeRules = false;

  /// The line to fill RootResult::Explanation for. It changes no finding.
  struct {
    /// As in ir::File::Path. Empty for none.
    std::string File;
    unsigned Line = 0;
    /// Unless it is 0, only the pointer whose name ends at this offset in the
    /// file is explained.
    unsigned PointerEnd = 0;
  } Why;
};

} // namespace cudalint

#endif
