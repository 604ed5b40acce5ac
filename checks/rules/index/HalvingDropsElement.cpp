#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class HalvingDropsElement : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onDroppedElement(const device::DroppedElement &Fact) override {
    reportAt(Fact,
             llvm::formatv(
                 "this step halves {0} values to {1}, so {2} never "
                 "reaches the result; use a power of two, or round the half up",
                 Fact.Count, Fact.Count / 2, Fact.Dropped.Element),
             {at(Fact.Dropped.At, action(Fact.Dropped) + " here")});
  }
};

} // namespace

CUDA_DEFINE_RULE(HalvingDropsElement)

} // namespace cudalint
