#ifndef CUDA_LINT_CHECKS_SYNTAX_CHECK_H
#define CUDA_LINT_CHECKS_SYNTAX_CHECK_H

#include "checks/ir/Module.h"
#include "checks/rules/Finding.h"
#include "checks/rules/Options.h"
#include "checks/syntax/Functions.h"
#include <map>

namespace cudalint::syntax {

struct Findings {
  /// Holds only the spans that the findings point at.
  std::unique_ptr<ir::Module> Places = std::make_unique<ir::Module>();
  /// Each once for its rule and place. None is in a system header.
  std::vector<Finding> All;
  /// Elapsed time in each rule, under AnalysisOptions::TimeRules.
  std::map<llvm::StringRef, double> RuleSeconds;
};

/// Runs those of the rules that need only syntax, on the side's functions.
Findings check(const Functions &Code, ir::Side Compiled,
               llvm::ArrayRef<const RuleInfo *> Rules,
               const AnalysisOptions &Options);

} // namespace cudalint::syntax

#endif
