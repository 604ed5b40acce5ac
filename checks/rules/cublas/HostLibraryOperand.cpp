#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class HostLibraryOperand : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Library && !isScalarRole(Use.As) &&
        isPageable(Use.Address))
      flag(Use,
           formatv("{0} points to host memory, but {1} uses it on the device",
                   quoted(Use), Use.Through->Is.Name))
          .blameAllocation(Use.Address)
          .origin(Use.Address)
          .advise("copy " + quoted(Use) +
                  " to device memory, and pass that copy");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostLibraryOperand)

} // namespace cudalint
