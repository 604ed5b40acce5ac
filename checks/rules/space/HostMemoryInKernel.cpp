#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/space/Dispatch.h"

namespace cudalint {
namespace {

class HostMemoryInKernel : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Kernel && isPageable(Use.Address) &&
        !isBehindLostDispatch(world(), Use))
      flag(Use, formatv("{0} {1} pageable host memory, which {2} cannot reach",
                        quoted(Use), Use.Under ? "points to" : "is in",
                        words::worker(Use)))
          .blameAllocation(Use.Address)
          .blame(Use.Under ? Use.Under->At : Place())
          .origin(Use.Address)
          .advise(world().Torch.storageOf(Use.Address)
                      ? "put the tensor on the GPU: it is made on the CPU "
                        "unless its options name a device"
                  : Use.Address.target()->Is == Object::Variable &&
                          !Use.Address.target()->Named.Type.isArray() &&
                          !Use.Writes
                      ? "pass " +
                            words::object(*Use.Address.target(), world().Stack,
                                          "it") +
                            " by value, or a copy in device memory"
                      : "pass a copy of " +
                            words::object(*Use.Address.target(), world().Stack,
                                          "the data") +
                            " in device memory, or allocate it with "
                            "cudaMallocManaged");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostMemoryInKernel)

} // namespace cudalint
