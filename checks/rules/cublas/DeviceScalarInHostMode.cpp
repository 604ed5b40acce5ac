#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class DeviceScalarInHostMode : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Host || !isScalarRole(Use.As) ||
        spaceOf(Use.Address) != Space::Device)
      return;
    const Value Mode =
        world().slot(Use.Through->valueOf(Role::Handle), host::PointerModeSlot);
    const std::string Handle =
        words::argument(*Use.Through, Role::Handle, "the handle");
    flag(Use,
         formatv("{0} is in device memory, but {1} is in host pointer mode",
                 quoted(Use), Handle))
        .blame(Mode->Origin)
        .from(Mode->Origin, "the handle gets that mode here")
        .origin(Use.Address)
        .advise("switch " + Handle +
                " to device pointer mode first, or pass the address of a host "
                "variable");
  }
};

} // namespace

CUDA_DEFINE_RULE(DeviceScalarInHostMode)

} // namespace cudalint
