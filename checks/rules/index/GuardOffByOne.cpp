#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class GuardOffByOne : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (!Fact.TightGuard)
      return;
    Notes Own{at(Fact.TightGuard, Remedy)};
    llvm::append_range(Own, Fact.History);
    reportOverrun(
        Fact,
        llvm::formatv("{0}{1}, past the end of {2} bytes, because the "
                      "guard is off by one",
                      Fact.IsExample ? "for example, " : "", action(Fact.Where),
                      Fact.Size),
        Own);
  }

  void onInclusiveGuard(const device::InclusiveGuard &Fact) override {
    reportAt(Fact,
             "the grid is sized for n elements, but the guard lets index n "
             "reach " +
                 Fact.Where.Element,
             {at(Fact.Guard, Remedy)});
  }

private:
  static constexpr StringRef Remedy =
      "this test admits the bound itself; use < to stay, or >= to leave";
};

} // namespace

CUDA_DEFINE_RULE(GuardOffByOne)

} // namespace cudalint
