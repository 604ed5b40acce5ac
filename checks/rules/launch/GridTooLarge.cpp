#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class GridTooLarge : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    for (const auto [Axis, Extent] : llvm::enumerate(Launched.Grid))
      if (const std::optional<Edge> Found =
              Extent.constant() > MaxGrid[Axis]
                  ? Edge{{}, *Extent.constant()}
                  : findPast(Launched, Extent.Is, MaxGrid[Axis]))
        reportEdge(Launched, Launched.GridWritten, *Found,
                   llvm::formatv("the grid has {0} blocks along {1}, but at "
                                 "most {2} are allowed, so the launch fails",
                                 Found->Amount, "xyz"[Axis], MaxGrid[Axis]),
                   {{Extent->Origin.At, "the extent comes from here"}})
            .advise(llvm::formatv("{0}limit the grid to {1} blocks along {2} "
                                  "and loop in the kernel",
                                  Axis ? "put this dimension on x, or " : "",
                                  MaxGrid[Axis], "xyz"[Axis]));
  }
};

} // namespace

CUDA_DEFINE_RULE(GridTooLarge)

} // namespace cudalint
