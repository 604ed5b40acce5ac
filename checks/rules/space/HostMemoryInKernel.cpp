#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class HostMemoryInKernel : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Kernel && isPageable(Use.Address))
      flag(Use,
           formatv(
               "{0} is in pageable host memory, which the kernel cannot reach",
               quoted(Use)))
          .blameAllocation(Use.Address)
          .origin(Use.Address)
          .advise(world().Torch.storageOf(Use.Address)
                      ? "a tensor is made on the CPU unless its options name a "
                        "device"
                      : "pass the value itself, or a copy in device or managed "
                        "memory");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostMemoryInKernel)

} // namespace cudalint
