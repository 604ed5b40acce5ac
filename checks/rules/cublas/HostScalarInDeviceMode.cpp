#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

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
    const std::string Handle =
        words::argument(*Use.Through, Role::Handle, "the handle");
    flag(Use,
         formatv("{0} is in host memory, but {1} is in device pointer mode",
                 quoted(Use), Handle))
        .blame(Mode->Origin)
        .from(Mode->Origin, "the handle gets that mode here")
        .origin(Use.Address)
        .advise("switch " + Handle +
                " to host pointer mode first, or pass a copy in device memory");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostScalarInDeviceMode)

} // namespace cudalint
