#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongArrivalCount : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onBarrierFault(const device::BarrierFault &Fact) override {
    using Fault = device::BarrierFault;
    const char *Unit = Fact.IsMbarrier ? "arrivals" : "threads";
    const auto Explain = [&](const llvm::Twine &Message,
                             const llvm::Twine &Remedy) {
      reportAt(Fact, Message,
               trail(Fact.Other, Fact.IsMbarrier ? "the count is set here"
                                                 : "another warp arrives here"))
          .advise(Remedy);
    };
    if (Fact.Kind == Fault::TooMany)
      Explain(llvm::formatv("{0} counts {1} {2}, but {3} can arrive as one "
                            "more, so it opens too early",
                            Fact.Barrier, Fact.Expected, Unit,
                            Fact.Where.Thread),
              llvm::formatv(
                  "count every thread that arrives, or let only {0} arrive",
                  Fact.Expected));
    else if (Fact.Kind == Fault::TooFew)
      Explain(
          llvm::formatv(
              "{0} counts {1} {2}, but only {3} arrive, so {4} waits for ever",
              Fact.Barrier, Fact.Expected, Unit, Fact.Actual,
              Fact.Where.Thread),
          llvm::formatv("make the count {0}, or let all {1} arrive",
                        Fact.Actual, Fact.Expected));
    else if (Fact.Kind == Fault::Disagrees)
      Explain(llvm::formatv("{0} gives {1} a count of {2} threads, and another "
                            "warp gives it {3}",
                            Fact.Where.Thread, Fact.Barrier, Fact.Expected,
                            Fact.Actual),
              "give " + Fact.Barrier + " the same count in every warp");
    else if (Fact.Kind == Fault::PartOfWarp)
      Explain(llvm::formatv("{0} counts {1} threads, which is not a multiple "
                            "of the warp size",
                            Fact.Barrier, Fact.Expected),
              llvm::formatv("count whole warps: {0} threads",
                            llvm::alignTo(Fact.Expected, WarpSize)));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongArrivalCount)

} // namespace cudalint
