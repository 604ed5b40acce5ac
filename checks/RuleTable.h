#ifndef CUDA_LINT_CHECKS_RULETABLE_H
#define CUDA_LINT_CHECKS_RULETABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

enum class Severity { Advice, Warning, Error };
enum class RuleSet { Default, Strict };

/// One line of Rules.def.
struct RuleInfo {
  llvm::StringRef Name;
  llvm::StringRef Family;
  Severity Level;
  RuleSet Set;
  llvm::StringRef Summary;
};

llvm::ArrayRef<RuleInfo> allRules();

/// Null if no rule has this name.
const RuleInfo *findRule(llvm::StringRef Name);

} // namespace cudalint

#endif
