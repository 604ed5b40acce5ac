#include "checks/device/LaunchInputs.h"
#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class GridSplitsCluster : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    for (unsigned Axis = 0; Launched.Cluster && Axis < 3; ++Axis)
      if (const int64_t Size = (*Launched.Cluster)[Axis]; Size > 1)
        if (const std::optional<Edge> Found =
                findRemainder(Launched, Axis, Size))
          reportEdge(Launched, Launched.GridWritten, *Found,
                     llvm::formatv(
                         "the grid has {0} {3} along {1}, which is not a "
                         "multiple of the cluster's {2}, so the launch fails",
                         Found->Amount, "xyz"[Axis], Size,
                         Found->Amount == 1 ? "block" : "blocks"),
                     {{Launched.ClusterSet, "the cluster's size is set here"}})
              .advise(llvm::formatv(
                  "round {0} up to a multiple of {1} along {2}",
                  words::extents(Launched.GridWritten, "the grid"), Size,
                  "xyz"[Axis]));
  }

private:
  std::optional<Edge> findRemainder(const host::Launch &Launched, unsigned Axis,
                                    int64_t Size) const {
    const Value &Blocks = Launched.Grid[Axis];
    if (const std::optional<int64_t> Count = Blocks.constant())
      return *Count % Size ? std::optional(Edge{{}, *Count}) : std::nullopt;
    // A count that is passed in as it is says which values it is meant for.
    if (!Blocks->Divided)
      return std::nullopt;
    InputSearch Search = device::searchInputs(
        device::LaunchRecord::shapeOf(Launched, world()), /*MustStart=*/true);
    const auto Splits = [&](const Assignment &Values) {
      return Search.evaluate(Blocks.Is, Values).value_or(0) % Size != 0;
    };
    Terms &Make = world().Make;
    const auto Values = Search.hasInputs()
                            ? Search.large(Make.truth(Make.binary(
                                  Op::Rem, Blocks.Is, Make.constant(Size))))
                            : std::nullopt;
    if (!Values || !Splits(*Values))
      return std::nullopt;
    return Edge{Search.describe(*Values, Blocks.Is),
                int64_t(Search.evaluate(Blocks.Is, *Values).value_or(0))};
  }
};

} // namespace

CUDA_DEFINE_RULE(GridSplitsCluster)

} // namespace cudalint
