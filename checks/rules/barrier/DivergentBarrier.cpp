#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class DivergentBarrier : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onDivergence(const device::Divergence &Fact) override {
    if (Fact.By == device::Divergence::Return)
      return;
    const bool Loops = Fact.By == device::Divergence::Loop;
    const StringRef What =
        Fact.Collective.empty() ? "barrier" : Fact.Collective;
    reportAt(Fact,
             llvm::formatv("{0} reaches this {1} {2} {3}, though every thread "
                           "of the {4} must reach it",
                           Fact.Where.Thread, What,
                           Loops ? "more often than" : "without",
                           Fact.Absent.Thread, Fact.Scope),
             {at(Fact.Absent.At,
                 Fact.Absent.Thread + (Loops ? " leaves the loop here"
                                             : " goes the other way here"))})
        .advise(llvm::formatv(
            Loops ? "give all threads the same number of rounds, and test {1} "
                    "inside the loop, around all but the {0}"
                  : "move the {0} out of the branch on {1}",
            What,
            words::quote(words::expressionAt(Fact.Absent.At),
                         "the condition")));
  }
};

} // namespace

CUDA_DEFINE_RULE(DivergentBarrier)

} // namespace cudalint
