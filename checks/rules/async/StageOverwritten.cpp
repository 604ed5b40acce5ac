#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class StageOverwritten : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onRefill(const device::Refill &Fact) override {
    const std::string Reader = Fact.Reader.Thread == Fact.Where.Thread
                                   ? "the same thread"
                                   : Fact.Reader.Thread;
    Finding &Found = reportAt(
        Fact,
        llvm::formatv(
            Fact.IsInFlight
                ? "{0} overwrites {1} while an asynchronous operation of "
                  "{2} may still read it"
                : "{0} refills {1} while {2} may still read its old value",
            Fact.Where.Thread, Fact.Where.Element, Reader),
        trail(Fact.Reader, action(Fact.Reader) + " here"));
    Found.advise(Fact.IsInFlight
                     ? "wait for that operation's group before this write"
                     : "start this refill only after that read, and after a "
                       "barrier that follows it");
    if (!Fact.IsInFlight)
      fixBetween(Found, Fact.Reader, Fact.Where);
  }
};

} // namespace

CUDA_DEFINE_RULE(StageOverwritten)

} // namespace cudalint
