#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class CollectiveBlockSize : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onWrongBlock(const device::WrongBlock &Fact) override {
    reportAt(Fact, llvm::formatv(
                       "this {0} is made for blocks of {1} threads, but the "
                       "launch has {2}",
                       Fact.Class, device::spell(Fact.Wanted),
                       device::spell(Fact.Launched)))
        .advise(llvm::formatv("launch {0} with blocks of {1} threads, or "
                              "instantiate the {2} for {3}",
                              quoted(Fact.Kernel), device::spell(Fact.Wanted),
                              Fact.Class, device::spell(Fact.Launched)));
  }
};

} // namespace

CUDA_DEFINE_RULE(CollectiveBlockSize)

} // namespace cudalint
