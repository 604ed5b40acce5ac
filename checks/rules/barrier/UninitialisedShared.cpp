#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class UninitialisedShared : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onUnwrittenRead(const device::UnwrittenRead &Fact) override {
    reportAt(Fact, action(Fact.Where) + " before any thread has written it",
             {{Fact.Memory.At, quoted(Fact.Memory) + " is declared here"},
              at(Fact.Absent.At, "in the last block, this test can keep " +
                                     Fact.Absent.Thread + " from its write"),
              at(Fact.Result.At, "the value reaches global memory here")})
        .advise("shared memory does not start as zeros: set all of " +
                quoted(Fact.Memory) + " that is read, then synchronise");
  }
};

} // namespace

CUDA_DEFINE_RULE(UninitialisedShared)

} // namespace cudalint
