#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class HostFunctionOnDevice : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onHostCodeCall(const device::HostCodeCall &Fact) override {
    if (Fact.Function)
      reportAtLaunch(
          Fact, Fact.Argument,
          llvm::formatv(
              "the address of {0} was taken in host code, so the device cannot "
              "call it; copy it from a __device__ pointer, or pass a functor",
              quoted(Fact.Function)),
          "the kernel calls it here")
          .note(Fact.Origin, "the address is taken here");
    else
      reportAtLaunch(Fact, Fact.Argument,
                     "the object was built in host code, so its virtual "
                     "functions are the host's; build it in a kernel",
                     "the kernel makes a virtual call here")
          .note(Fact.Origin, "the object is built here");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostFunctionOnDevice)

} // namespace cudalint
