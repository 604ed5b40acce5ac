#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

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
        flag(Use,
             formatv("{0} is overwritten while {1} may still have to read it",
                     quoted(Use), words::worker(*Reader)))
            .blame(lastQueuedWith(*Reader))
            .because(Reader->At, "in device pointer mode, this call reads the "
                                 "scalar when its stream gets to it")
            .advise(Use.By == Agent::Host
                        ? words::awaiting(*Reader)
                        : words::ordering(*Reader, Use.Stream,
                                          words::placeOf(Use)));
  }
};

} // namespace

CUDA_DEFINE_RULE(ScalarOverwrittenInFlight)

} // namespace cudalint
