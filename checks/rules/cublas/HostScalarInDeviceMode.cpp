#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class HostScalarInDeviceMode : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Library || !isScalarRole(Use.As) ||
        !isPageable(Use.Address))
      return;
    const Value Mode =
        world().slot(Use.Through->valueOf(Role::Handle), host::PointerModeSlot);
    flag(Use,
         formatv(
             "{0} is in host memory, but the handle is in device pointer mode",
             quoted(Use)))
        .blame(Mode->Origin)
        .from(Mode->Origin, "pointer mode set here")
        .origin(Use.Address)
        .advise("switch to host pointer mode, or pass device memory");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostScalarInDeviceMode)

} // namespace cudalint
