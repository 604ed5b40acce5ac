#include "checks/rules/Rule.h"

namespace cudalint {

void addCause(Finding &Found, const symbolic::CallSite *Within,
              const symbolic::CallSite *Other) {
  const symbolic::CallSite *Meeting = commonCaller(Within, Other);
  if (!Meeting)
    return;
  std::vector<ir::Location> Calls;
  for (; Within != Meeting; Within = Within->Caller)
    if (Within->At)
      Calls.push_back(Within->At);
  if (Calls.size() > Found.Calls.size())
    Found.Calls = std::move(Calls);
}

} // namespace cudalint
