#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class SharedWithoutOptIn : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    if (Launched.SharedOptIn == Unbounded)
      return;
    const int64_t Static = device::staticSharedBytes(Launched.Kernel);
    const int64_t Limit =
        std::max(Launched.SharedOptIn, MaxSharedWithoutOptIn - Static);
    const std::optional<Edge> Past =
        findPast(Launched, Launched.SharedBytes.Is, Limit);
    const int64_t Dynamic =
        Past ? Past->Amount : Launched.SharedBytes.constant().value_or(0);
    if (Dynamic <= Limit)
      return;
    Finding &Found = reportEdge(
        Launched, Launched.SharedWritten, Past.value_or(Edge{}),
        llvm::formatv(
            "the launch asks for {0} bytes of shared memory{1}, but the limit "
            "is {2}, so it fails",
            Dynamic,
            Static ? llvm::formatv(" beside the kernel's own {0}", Static).str()
                   : "",
            Launched.SharedOptIn ? Launched.SharedOptIn
                                 : MaxSharedWithoutOptIn),
        {{Launched.SharedBytes->Origin.At, "the size comes from here"}});
    // The limit is raised for a kernel, whatever gives the sizes.
    Found.Culprits = {{{{Launched.Kernel.In, Launched.Kernel->Is.Span}},
                       Launched.Kernel->Is.Key}};
    Found.advise(llvm::formatv(
        "first raise cudaFuncAttributeMaxDynamicSharedMemorySize of {0} to "
        "{1} with cudaFuncSetAttribute",
        words::kernel(Launched.Kernel.Is),
        Past ? words::quote(Launched.SharedWritten, "this size")
             : std::to_string(Dynamic)));
  }
};

} // namespace

CUDA_DEFINE_RULE(SharedWithoutOptIn)

} // namespace cudalint
