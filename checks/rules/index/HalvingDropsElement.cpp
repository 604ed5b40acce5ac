#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class HalvingDropsElement : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onDroppedElement(const device::DroppedElement &Fact) override {
    reportAt(Fact,
             llvm::formatv("this step halves {0} values to {1}, so {2} never "
                           "reaches the result",
                           Fact.Count, Fact.Count / 2, Fact.Dropped.Element),
             {at(Fact.Dropped.At, action(Fact.Dropped) + " here")})
        .advise(llvm::formatv(
            "round the half up, to {0}, or start from a power of two",
            Fact.Count / 2 + 1));
  }
};

} // namespace

CUDA_DEFINE_RULE(HalvingDropsElement)

} // namespace cudalint
