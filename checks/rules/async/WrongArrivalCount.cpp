#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongArrivalCount : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onBarrierFault(const device::BarrierFault &Fact) override {
    using Fault = device::BarrierFault;
    const char *Unit = Fact.IsMbarrier ? "arrivals" : "threads";
    std::string Message;
    if (Fact.Kind == Fault::TooMany)
      Message =
          llvm::formatv("{0} counts {1} {2}, but {3} can arrive as one "
                        "more, so it opens too early; count every thread "
                        "that arrives",
                        Fact.Barrier, Fact.Expected, Unit, Fact.Where.Thread);
    else if (Fact.Kind == Fault::TooFew)
      Message = llvm::formatv("{0} counts {1} {2}, but only {3} arrive, so {4} "
                              "waits for ever; count just the threads that "
                              "arrive",
                              Fact.Barrier, Fact.Expected, Unit, Fact.Actual,
                              Fact.Where.Thread);
    else if (Fact.Kind == Fault::Disagrees)
      Message = llvm::formatv(
          "{0} gives {1} a count of {2} threads, and another "
          "warp {3}; all must give the same count",
          Fact.Where.Thread, Fact.Barrier, Fact.Expected, Fact.Actual);
    else if (Fact.Kind == Fault::PartOfWarp)
      Message = llvm::formatv("{0} counts {1} threads, which is no multiple of "
                              "the warp size; count whole warps",
                              Fact.Barrier, Fact.Expected);
    else
      return;
    reportAt(Fact, Message,
             trail(Fact.Other, Fact.IsMbarrier ? "the count is set here"
                                               : "another warp arrives here"));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongArrivalCount)

} // namespace cudalint
