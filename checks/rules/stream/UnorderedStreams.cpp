#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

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
      const auto [First, Second] =
          words::streams(*Earlier, Use.Stream, words::placeOf(Use));
      flag(Use,
           formatv("{0} is {1} on {2}, which does not wait for the {3} on {4}",
                   quoted(Use), Use.Writes ? "written" : "read", Second,
                   Earlier->Writes ? "write" : "read", First))
          .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
          .because(Earlier->At, Earlier->IsStaged
                                    ? "a copy from pageable memory may return "
                                      "before the data has arrived"
                                : Earlier->Writes ? "the write is queued here"
                                                  : "the read is queued here")
          .fixAt(Use.Under ? Use.Under->At.At : Location(), Earlier->At.At)
          .advise(words::ordering(*Earlier, Use.Stream, words::placeOf(Use)));
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(UnorderedStreams)

} // namespace cudalint
