#include "checks/RuleTable.h"
#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace cudalint {

llvm::ArrayRef<RuleInfo> allRules() {
  static const std::vector<RuleInfo> Table = {
#define CUDA_RULE(Id, Name, Family, Level, Set, Summary)                       \
  {Name, #Family, Severity::Level, RuleSet::Set, Summary},
#include "checks/Rules.def"
  };
  return Table;
}

const RuleInfo *findRule(llvm::StringRef Name) {
  const auto *Found = llvm::find_if(
      allRules(), [&](const RuleInfo &Info) { return Info.Name == Name; });
  return Found == allRules().end() ? nullptr : Found;
}

} // namespace cudalint
