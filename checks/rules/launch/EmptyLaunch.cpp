#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class EmptyLaunch : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    check(Launched, Launched.Grid, Launched.GridWritten, "grid");
    check(Launched, Launched.Block, Launched.BlockWritten, "block");
  }

private:
  void check(const host::Launch &Launched, const Extents &Along,
             Location Written, StringRef What) {
    for (const auto [Axis, Extent] : llvm::enumerate(Along))
      if (const std::optional<Edge> Found = findEmpty(Launched, Extent.Is)) {
        addInputs(
            reportLaunch(
                Launched, Written,
                llvm::formatv("the {0}'s {1} extent is 0, so the launch fails; "
                              "skip the launch when there is no work",
                              What, "xyz"[Axis])),
            Found->Inputs);
      } else if (Extent.isNull())
        reportLaunch(
            Launched, Written,
            llvm::formatv(
                "the {0}'s {1} extent is 0, so the launch fails; {2}", What,
                "xyz"[Axis],
                Axis > 0 && !Extent->Divided
                    ? "an unused extent is 1"
                    : "round it up, and skip the launch when there is no work"),
            {{Extent->Origin.At, "the zero comes from here"}});
  }
};

} // namespace

CUDA_DEFINE_RULE(EmptyLaunch)

} // namespace cudalint
