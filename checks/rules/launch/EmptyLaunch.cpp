#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"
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
  /// Rounded up, a count of 0 leaves a dividend of one less than the divisor.
  static bool roundsDown(const Value &Extent) {
    const Division *Divided = Extent->Divided;
    return Divided && !Divided->Dividend->is(0) &&
           !(Polynomial(Divided->Dividend) + 1 == Divided->Divisor);
  }

  void check(const host::Launch &Launched, const Extents &Along,
             Expression Written, StringRef What) {
    for (const auto [Axis, Extent] : llvm::enumerate(Along)) {
      const std::optional<Edge> Found = findEmpty(Launched, Extent.Is);
      if (!Found && !Extent.isNull())
        continue;
      const std::string Message = llvm::formatv(
                            "the {0}'s {1} extent is 0, so the launch fails",
                            What, "xyz"[Axis]),
                        Skip = "skip the launch when " +
                               words::extents(Written, "the " + What) +
                               " is empty";
      if (Found)
        reportEdge(Launched, Written, *Found, Message).advise(Skip);
      else
        reportLaunch(Launched, Written, Message,
                     {{Extent->Origin.At, "the zero comes from here"}})
            .advise(roundsDown(Extent) ? "round the division up, and " + Skip
                    : Axis > 0 && !Extent->Divided
                        ? "make an unused extent 1, not 0"
                        : Skip);
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(EmptyLaunch)

} // namespace cudalint
