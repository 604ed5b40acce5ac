#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class SharedWithoutOptIn : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    const int64_t Dynamic = Launched.SharedBytes.constant().value_or(0);
    if (Dynamic <= Launched.SharedOptIn)
      return;
    const int64_t Static = device::staticSharedBytes(Launched.Kernel);
    if (Dynamic <= MaxSharedWithoutOptIn - Static)
      return;
    reportLaunch(
        Launched, Launched.SharedWritten,
        llvm::formatv(
            "the launch asks for {0} bytes of shared memory{1}, but the limit "
            "is {2} until cudaFuncSetAttribute raises "
            "cudaFuncAttributeMaxDynamicSharedMemorySize for this kernel",
            Dynamic,
            Static ? llvm::formatv(" beside the kernel's own {0}", Static).str()
                   : "",
            Launched.SharedOptIn ? Launched.SharedOptIn
                                 : MaxSharedWithoutOptIn),
        {{Launched.SharedBytes->Origin.At, "the size comes from here"}});
  }
};

} // namespace

CUDA_DEFINE_RULE(SharedWithoutOptIn)

} // namespace cudalint
