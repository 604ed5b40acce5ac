#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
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
  void explain(const Value &Owned, Expression Again, StringRef What) {
    const Status &Now = statusOf(Owned);
    flag(Now.SharedAt, "this copy makes two objects own " +
                           words::quote(Again, "one resource"))
        .origin(Owned)
        .because(Now.Ended, "one of them releases it here")
        .because(here(Again), What)
        .advise("avoid this copy with a reference or plain pointers, and "
                "delete or define the class's copy operations");
  }
};

} // namespace

CUDA_DEFINE_RULE(ShallowCopyOfOwner)

} // namespace cudalint
