#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class GridTooLarge : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    const std::optional<unsigned> Axis = axisPast(Launched.Grid, MaxGrid);
    if (!Axis)
      return;
    const Value &Extent = Launched.Grid[*Axis];
    reportLaunch(Launched, Launched.GridWritten,
                 llvm::formatv("the grid has {0} blocks along {1}, but at most "
                               "{2} are allowed, so the launch fails; {3}",
                               *Extent.constant(), "xyz"[*Axis], MaxGrid[*Axis],
                               *Axis ? "put the long dimension on x"
                                     : "use a grid-stride loop"),
                 {{Extent->Origin.At, "the extent comes from here"}});
  }
};

} // namespace

CUDA_DEFINE_RULE(GridTooLarge)

} // namespace cudalint
