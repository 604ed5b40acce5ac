#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MappingWithoutAccess : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || Use.By == Agent::Runtime || !Use.Certain ||
        world().Now.Captures)
      return;
    for (const host::Mapping &Each : world().Now.Closed)
      if (Each.In == Use.Address.target() &&
          host::Span{Each.Begin, Each.Size}.overlaps(Use.span()))
        flag(Use, quoted(Use) + " is mapped, but no device has access to it")
            .blame(Each.At)
            .because(Each.At, "mapped here")
            .advise("call cuMemSetAccess for that range before " +
                    words::worker(Use) + " uses it");
  }
};

} // namespace

CUDA_DEFINE_RULE(MappingWithoutAccess)

} // namespace cudalint
