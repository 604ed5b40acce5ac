#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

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
              "call it",
              quoted(Fact.Function)),
          "the kernel calls it here")
          .note(Fact.Origin, "the address is taken here")
          .advise("copy the address of " + quoted(Fact.Function) +
                  " from a __device__ pointer with cudaMemcpyFromSymbol, or "
                  "pass a functor");
    else
      reportAtLaunch(Fact, Fact.Argument,
                     "the object behind " +
                         words::quote(words::expressionAt(Fact.Argument),
                                      "this argument") +
                         " was built in host code, so the device cannot call "
                         "its virtual functions",
                     "the kernel makes a virtual call here")
          .note(Fact.Origin, "the object is built here")
          .advise("construct the object in a kernel");
  }
};

} // namespace

CUDA_DEFINE_RULE(HostFunctionOnDevice)

} // namespace cudalint
