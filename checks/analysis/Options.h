#ifndef CUDA_LINT_CHECKS_ANALYSIS_OPTIONS_H
#define CUDA_LINT_CHECKS_ANALYSIS_OPTIONS_H

#include "checks/analysis/summary/Summary.h"
#include <string>
#include <vector>

namespace cudalint {

/// Whose code a tree shows as it is compiled. Where __CUDA_ARCH__ matters, the
/// host's tree is wrong about device code, and the device's about host code.
enum class CodeSide { Both, Host, Device };

/// What the user may tell the analyses about the program and its target.
struct AnalysisOptions {
  /// The target has HMM or ATS, so kernels may use pageable host memory.
  bool PageableMemoryAccess = false;
  /// Wrappers defined in other files, each as "name: description" in the form
  /// that api::parseUserFunction reads.
  std::vector<std::string> UserFunctions;
  /// Set by the driver, for each tree.
  CodeSide Compiled = CodeSide::Both;
  /// Fill LintResult::RuleSeconds. It changes no finding.
  bool TimeRules = false;
  /// Fill LintResult::Linkage. It changes no finding.
  bool Summarise = false;
  /// What other units have shown of their functions and fields.
  std::vector<Summary> Imported;
};

} // namespace cudalint

#endif
