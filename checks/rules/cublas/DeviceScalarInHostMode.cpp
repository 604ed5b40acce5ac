#include "checks/rules/HostRule.h"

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
    flag(Use,
         formatv(
             "{0} is in device memory, but the handle is in host pointer mode",
             quoted(Use)))
        .blame(Mode->Origin)
        .from(Mode->Origin, "the handle gets that mode here")
        .origin(Use.Address)
        .advise("switch to device pointer mode, or pass host memory");
  }
};

} // namespace

CUDA_DEFINE_RULE(DeviceScalarInHostMode)

} // namespace cudalint
