#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class MemsetOnHostMemory : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Transfer && Use.Through->Is.Does == Action::Fill &&
        isPageable(Use.Address))
      flag(Use, formatv("{0} is given {1}, which is in pageable host memory",
                        Use.Through->Is.Name, quoted(Use)))
          .origin(Use.Address)
          .advise("set " + quoted(Use) +
                  " with memset, or pass the device pointer");
  }
};

} // namespace

CUDA_DEFINE_RULE(MemsetOnHostMemory)

} // namespace cudalint
