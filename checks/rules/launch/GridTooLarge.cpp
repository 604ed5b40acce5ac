#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

using namespace clang;

namespace cudalint {
namespace {

class GridTooLarge : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Made) override {
    const std::optional<unsigned> Axis = axisPast(Made.Grid, device::MaxGrid);
    if (!Axis)
      return;
    const host::Value &Extent = Made.Grid[*Axis];
    reportLaunch(Made, Made.GridWritten,
                 llvm::formatv("the grid has {0} blocks along {1}, but at most "
                               "{2} are allowed, so the launch fails; {3}",
                               *Extent.constant(), "xyz"[*Axis],
                               device::MaxGrid[*Axis],
                               *Axis ? "put the long dimension on x"
                                     : "use a grid-stride loop"),
                 {{Extent.Origin, "the extent comes from here"}});
  }
};

} // namespace

CUDA_DEFINE_RULE(GridTooLarge)

} // namespace cudalint
