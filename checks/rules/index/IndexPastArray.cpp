#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class IndexPastArray : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    const bool BeforeDynamic =
        Fact.In == device::Overrun::DynamicShared && Fact.Offset < 0;
    if ((Fact.In != device::Overrun::Array && !BeforeDynamic) ||
        Fact.TightGuard || !Fact.Memory)
      return;
    reportAt(Fact,
             Fact.Offset < 0
                 ? action(Fact.Where) +
                       ", before the start of the array; guard the index"
                 : llvm::formatv("{0}, but {1} has only {2} bytes; make it "
                                 "larger, or guard the index",
                                 action(Fact.Where), quoted(Fact.Memory),
                                 Fact.Size)
                       .str(),
             {{Fact.Memory.At, quoted(Fact.Memory) + " is declared here"}});
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexPastArray)

} // namespace cudalint
