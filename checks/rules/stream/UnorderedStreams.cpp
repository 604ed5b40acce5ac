#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UnorderedStreams : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || Use.By == Agent::Runtime ||
        !Use.Address.target() || !Use.Certain)
      return;
    const Object &Used = *Use.Address.target();
    for (const Operation *Earlier :
         world().isCaptured(Use.Stream)
             ? world().pendingIn(world().Now.Queued, Used)
             : world().pendingOn(Used)) {
      if (Earlier->precedes(Use.Stream) ||
          !Earlier->conflictsWith(world().operationOf(Use)))
        continue;
      flag(Use, formatv("{0} is {1} on a stream that does not wait for the one "
                        "that {2} it",
                        quoted(Use), Use.Writes ? "written" : "read",
                        Earlier->Writes ? "writes" : "reads"))
          .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
          .because(Earlier->At, Earlier->IsStaged
                                    ? "a copy from pageable memory may return "
                                      "before the data has arrived"
                                : Earlier->Writes ? "the write is queued here"
                                                  : "the read is queued here")
          .advise("use one stream for both, or order them with an event");
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(UnorderedStreams)

} // namespace cudalint
