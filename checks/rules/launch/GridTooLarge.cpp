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
        addInputs(
            reportLaunch(
                Launched, Launched.GridWritten,
                llvm::formatv("the grid has {0} blocks along {1}, but at most "
                              "{2} are allowed, so the launch fails; {3}",
                              Found->Amount, "xyz"[Axis], MaxGrid[Axis],
                              Axis ? "put the long dimension on x"
                                   : "use a grid-stride loop"),
                {{Extent->Origin.At, "the extent comes from here"}}),
            Found->Inputs);
  }
};

} // namespace

CUDA_DEFINE_RULE(GridTooLarge)

} // namespace cudalint
