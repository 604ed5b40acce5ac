#include "checks/rules/HostRule.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class DoubleFree : public HostRule {
public:
  using HostRule::HostRule;

  void onRelease(const Release &Ending) override {
    const Status &Now = statusOf(Ending.What);
    if (Ending.Through && Ending.Through->isCuda() &&
        Now.Is == Status::Released && !wasFreedByACopy(Now) &&
        Ending.What.amount().isZero())
      flag(Ending.Written,
           quoted(Ending.Written) + " is released a second time")
          .because(Now.Ended, "first released here")
          .origin(Ending.What)
          .advise("remove one of the two, or set " + quoted(Ending.Written) +
                  " to null after the first");
  }
};

} // namespace

CUDA_DEFINE_RULE(DoubleFree)

} // namespace cudalint
