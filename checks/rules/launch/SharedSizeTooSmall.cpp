#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class SharedSizeTooSmall : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (Fact.In != device::Overrun::DynamicShared || Fact.Offset < 0 ||
        Fact.TightGuard)
      return;
    const std::string Given = words::name(
                          words::expressionAt(Fact.SharedWritten), "the size"),
                      Array = quoted(Fact.Memory);
    const TypeRef Element = Fact.Memory.Type.element();
    std::string Message, Remedy;
    if (Fact.Size == 0) {
      Message = llvm::formatv("the kernel uses the extern __shared__ array "
                              "{0}, but the launch gives it no bytes",
                              Array);
      Remedy = "pass the size of " + Array + " in bytes after the block's size";
    } else if (Fact.IsExample) {
      Message = llvm::formatv(
          "the shared-memory size counts elements of {0}, not bytes", Array);
      Remedy =
          "multiply " + Given + " by " +
          (Element.size() == Fact.AccessSize ? words::sizeOf(Element)
                                             : std::to_string(Fact.AccessSize));
    } else {
      Message = llvm::formatv("the launch gives {0} bytes of shared memory, "
                              "but the kernel uses at least {1} for {2}",
                              Fact.Size, Fact.Offset + Fact.AccessSize, Array);
      Remedy = "raise " + Given + " to the bytes of " + Array +
               " that the whole block uses";
    }
    reportAtLaunch(
        Fact, Fact.SharedWritten, Message,
        action(Fact.Where) +
            (Fact.IsExample
                 ? llvm::formatv(" here, if the size is {0}", Fact.Size).str()
                 : " here"))
        .note(Fact.Memory.At, Array + " is declared here")
        .advise(Remedy);
  }
};

} // namespace

CUDA_DEFINE_RULE(SharedSizeTooSmall)

} // namespace cudalint
