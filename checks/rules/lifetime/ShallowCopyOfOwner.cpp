#include "checks/rules/HostRule.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class ShallowCopyOfOwner : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (causeOf(Use, statusOf(Use.Address)) == Cause::ShallowCopy)
      explain(Use.Address, Use.Written, "the other still uses it here");
  }
  void onRelease(const Release &Ending) override {
    if (Ending.Through && Ending.Through->isCuda() &&
        wasFreedByACopy(statusOf(Ending.What)))
      explain(Ending.What, Ending.Written, "the other releases it again here");
  }

private:
  void explain(const Value &Owned, Location Again, StringRef What) {
    const Status &Now = statusOf(Owned);
    flag(Now.SharedAt, "this copy makes two objects own one resource")
        .origin(Owned)
        .because(Now.Ended, "one of them releases it here")
        .because(here(Again), What)
        .advise("define or delete the copy operations, and give kernels a "
                "plain view");
  }
};

} // namespace

CUDA_DEFINE_RULE(ShallowCopyOfOwner)

} // namespace cudalint
