#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class DeviceMemoryOnHost : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host && spaceOf(Use.Address) == Space::Device &&
        !isScalarRole(Use.As))
      flag(Use, formatv("{0} {1} device memory through {2}",
                        Use.Through ? Use.Through->Is.Name + ", on the host,"
                                    : "host code",
                        Use.Writes ? "writes" : "reads", quoted(Use)))
          .blameAllocation(Use.Address)
          .origin(Use.Address)
          .advise("work on a host copy and use cudaMemcpy, or allocate managed "
                  "memory");
  }
};

} // namespace

CUDA_DEFINE_RULE(DeviceMemoryOnHost)

} // namespace cudalint
