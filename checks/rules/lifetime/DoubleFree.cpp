#include "checks/rules/HostRule.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class DoubleFree : public HostRule {
public:
  using HostRule::HostRule;

  void onRelease(const Release &Ending) override {
    const Status &Now = statusOf(Ending.What);
    if (!Ending.Through || !Ending.Through->isCuda() ||
        Now.Is != Status::Released || wasFreedByACopy(Now) ||
        !Ending.What.amount().isZero())
      return;
    Report Found = flag(Ending.Written,
                        quoted(Ending.Written) + " is released a second time");
    Found.because(Now.Ended, "first released here")
        .origin(Ending.What)
        .advise("remove one of the two, or set " + quoted(Ending.Written) +
                " to null after the first");
    // A handler that leaves the pointer set is at fault for all its callers.
    if (world().Tells == host::World::OnlyReleased &&
        Now.Ended.Within != world().Stack)
      Found.blame({{Now.Ended.At}});
  }
};

} // namespace

CUDA_DEFINE_RULE(DoubleFree)

} // namespace cudalint
