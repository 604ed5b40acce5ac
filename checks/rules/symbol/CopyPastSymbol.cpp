#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class CopyPastSymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer ||
        spaceOf(Use.Address) == Space::Placeholder || !overruns(Use))
      return;
    const Object &Symbol = *Use.Address.target();
    if (Symbol.isSymbol())
      flag(Use,
           formatv("the copy runs past the end of '{0}', which has {1} bytes",
                   Symbol.Named.Name, *Symbol.bytes()))
          .from(Use.Through->valueOf(Role::Bytes)->Origin,
                "the size is computed here")
          .origin(Use.Address);
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyPastSymbol)

} // namespace cudalint
