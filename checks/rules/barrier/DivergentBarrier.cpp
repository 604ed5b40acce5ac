#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class DivergentBarrier : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onDivergence(const device::Divergence &Fact) override {
    if (Fact.By == device::Divergence::Return)
      return;
    const bool Loops = Fact.By == device::Divergence::Loop;
    reportAt(
        Fact,
        llvm::formatv("{0} reaches this {5} {1} {2}; every thread of the "
                      "{3} must {4}",
                      Fact.Where.Thread, Loops ? "more often than" : "without",
                      Fact.Absent.Thread, Fact.Scope,
                      Loops ? "run the same number of rounds"
                            : "reach the same barrier",
                      Fact.Collective.empty() ? "barrier" : Fact.Collective),
        {at(Fact.Absent.At,
            Fact.Absent.Thread + (Loops ? " leaves the loop here"
                                        : " goes the other way here"))});
  }
};

} // namespace

CUDA_DEFINE_RULE(DivergentBarrier)

} // namespace cudalint
