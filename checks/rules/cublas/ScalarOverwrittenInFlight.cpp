#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class ScalarOverwrittenInFlight : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (!Use.Writes || !Use.Address.target())
      return;
    for (const Operation *Reader : world().pendingOn(*Use.Address.target()))
      if (Reader->As == Role::ScalarIn && Reader->Bytes.overlaps(Use.span()) &&
          (Use.By == Agent::Host || !Reader->precedes(Use.Stream)))
        flag(Use, formatv("{0} is overwritten while a library call may still "
                          "have to read it",
                          quoted(Use)))
            .blame(lastQueuedWith(*Reader))
            .because(Reader->At, "in device pointer mode, this call reads the "
                                 "scalar when its stream gets to it")
            .advise("write it on the handle's stream, or wait for that stream "
                    "first");
  }
};

} // namespace

CUDA_DEFINE_RULE(ScalarOverwrittenInFlight)

} // namespace cudalint
