#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class GridRoundedDown : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onShortfall(const device::Shortfall &Fact) override {
    // With no value for the count, only ceil() shows that it leaves a
    // remainder.
    const bool Ceiling = Fact.UnderCeiling;
    if (!Fact.Covered && !Ceiling)
      return;
    const std::string Effect =
        Fact.Covered ? llvm::formatv("covers only {0} of {1} elements",
                                     *Fact.Covered, *Fact.Wanted)
                           .str()
                     : "misses the last, partial block";
    reportAtLaunch(Fact, Fact.Division,
                   llvm::formatv("the integer division rounds down{0}, so the "
                                 "grid {1}; write (n + b - 1) / b",
                                 Ceiling ? " before ceil() sees it" : "",
                                 Effect),
                   "the kernel has no loop that covers the rest");
  }
};

} // namespace

CUDA_DEFINE_RULE(GridRoundedDown)

} // namespace cudalint
