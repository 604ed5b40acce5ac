#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class StageOverwritten : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onRefill(const device::Refill &Fact) override {
    reportAt(Fact,
             llvm::formatv(Fact.IsInFlight
                               ? "{0} overwrites {1} while an asynchronous "
                                 "operation of {2} may still read it; wait for "
                                 "that operation's group first"
                               : "{0} refills {1} while {2} may still read it; "
                                 "wait until all readers have left the stage",
                           Fact.Where.Thread, Fact.Where.Element,
                           Fact.Reader.Thread),
             trail(Fact.Reader, action(Fact.Reader) + " here"));
  }
};

} // namespace

CUDA_DEFINE_RULE(StageOverwritten)

} // namespace cudalint
