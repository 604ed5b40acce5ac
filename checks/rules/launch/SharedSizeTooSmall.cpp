#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class SharedSizeTooSmall : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (Fact.In != device::Overrun::DynamicShared || Fact.Offset < 0 ||
        Fact.TightGuard)
      return;
    std::string Message;
    if (Fact.Size == 0)
      Message = llvm::formatv(
          "the kernel uses the extern __shared__ array {0}, but the launch "
          "gives it no bytes; pass its size after the block's",
          quoted(Fact.Memory));
    else if (Fact.IsExample)
      Message = llvm::formatv("the shared-memory size counts elements of {0}, "
                              "not bytes; multiply it by {1}",
                              quoted(Fact.Memory), Fact.AccessSize);
    else
      Message = llvm::formatv(
          "the launch gives {0} bytes of shared memory, but the kernel uses "
          "{1} beyond them; the size is in bytes, for all that the block uses",
          Fact.Size, quoted(Fact.Memory));
    reportAtLaunch(
        Fact, Fact.SharedWritten, Message,
        action(Fact.Where) +
            (Fact.IsExample
                 ? llvm::formatv(" here, if the size is {0}", Fact.Size).str()
                 : " here"))
        .note(Fact.Memory.At, quoted(Fact.Memory) + " is declared here");
  }
};

} // namespace

CUDA_DEFINE_RULE(SharedSizeTooSmall)

} // namespace cudalint
