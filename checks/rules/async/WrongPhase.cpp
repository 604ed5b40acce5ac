#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongPhase : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onBarrierFault(const device::BarrierFault &Fact) override {
    if (Fact.Kind == device::BarrierFault::SameParity)
      reportAt(Fact,
               llvm::formatv("{0} waits on {1} with the same parity as the "
                             "last time, so it does not wait for the new phase",
                             Fact.Where.Thread, Fact.Barrier))
          .advise("flip the parity after each wait on " + Fact.Barrier);
    else if (Fact.Kind == device::BarrierFault::NoArrival)
      reportAt(Fact, llvm::formatv("{0} waits for a phase of {1} in which no "
                                   "thread can arrive, so it waits for ever",
                                   Fact.Where.Thread, Fact.Barrier))
          .advise("check the parity, and that " + Fact.Barrier +
                  " gets its arrivals for each wait");
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongPhase)

} // namespace cudalint
