#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class UseAfterFree : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (causeOf(Use, statusOf(Use.Address)) == Cause::Release)
      flag(Use, quoted(Use) + " is used after it was released")
          .blame(statusOf(Use.Address).Ended)
          .because(statusOf(Use.Address).Ended, "released here")
          .origin(Use.Address)
          .advise("release it only after " + words::worker(Use) +
                  " has used it");
  }
};

} // namespace

CUDA_DEFINE_RULE(UseAfterFree)

} // namespace cudalint
