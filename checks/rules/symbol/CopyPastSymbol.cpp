#include "checks/analysis/Program.h"
#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class CopyPastSymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer ||
        Use.Address.space() == Space::Placeholder || !overruns(Use))
      return;
    const Object &Symbol = *Use.Address.Target;
    if (Symbol.Declaration && isSymbol(*Symbol.Declaration))
      flag(Use,
           formatv("the copy runs past the end of '{0}', which has {1} bytes",
                   Symbol.Declaration->getName(), Symbol.Size->offset()))
          .because({Use.Through->valueOf(Role::Bytes).Origin},
                   "the size is computed here")
          .origin(Use.Address);
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyPastSymbol)

} // namespace cudalint
