#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/space/Dispatch.h"

namespace cudalint {
namespace {

class DeviceMemoryOnHost : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host && spaceOf(Use.Address) == Space::Device &&
        !isScalarRole(Use.As) && !isBehindLostDispatch(world(), Use))
      flag(Use, formatv("{0} {1} device memory through {2}",
                        Use.Through ? Use.Through->Is.Name + ", on the host,"
                                    : "host code",
                        Use.Writes ? "writes" : "reads", quoted(Use)))
          .blameAllocation(Use.Address)
          .origin(Use.Address)
          .advise(formatv(
              "{0} with cudaMemcpy, or allocate {1} with cudaMallocManaged",
              Use.Writes ? "write a host copy and upload it"
                         : "copy it to the host first",
              words::object(*Use.Address.target(), world().Stack, "it")));
  }
};

} // namespace

CUDA_DEFINE_RULE(DeviceMemoryOnHost)

} // namespace cudalint
