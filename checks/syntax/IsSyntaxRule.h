#ifndef CUDA_LINT_CHECKS_SYNTAX_ISSYNTAXRULE_H
#define CUDA_LINT_CHECKS_SYNTAX_ISSYNTAXRULE_H

#include "checks/RuleTable.h"

namespace cudalint::syntax {

inline bool isSyntaxRule(const RuleInfo &Info) {
#define CUDA_RULE(...)
#define CUDA_SYNTAX_RULE(Id, RuleName, ...)                                    \
  if (Info.Name == (RuleName))                                                 \
    return true;
#include "checks/Rules.def"
  return false;
}

} // namespace cudalint::syntax

#endif
