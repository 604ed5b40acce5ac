#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class PoolMemoryOutOfOrder : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || !Use.Address.target())
      return;
    if (causeOf(Use, statusOf(Use.Address)) == Cause::OrderedRelease)
      flag(Use, quoted(Use) + " is used after its release was queued")
          .blame(statusOf(Use.Address).Ended)

          .because(statusOf(Use.Address).Ended, "released here")
          .advise("queue the release after " + words::worker(Use));
    for (const Operation *Earlier : world().pendingOn(*Use.Address.target()))
      if (Earlier->As == Role::Result && !Earlier->precedes(Use.Stream))
        flag(Use, quoted(Use) + " is used on " +
                      words::streams(*Earlier, Use.Stream, words::placeOf(Use))
                          .second +
                      ", which does not wait for its allocation")
            .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
            .because(Earlier->At, "allocated here")
            .advise(words::ordering(*Earlier, Use.Stream, words::placeOf(Use)));
  }
  void onCall(const Call &Called) override {
    const Operand *Freed = Called[Role::Target];
    if (Called.Is.Does != Action::Release || Called[Role::Stream] ||
        !Freed->Is.target() ||
        Freed->Is.target()->resource() != api::Resource::PoolMemory)
      return;
    for (const Operation *Earlier : world().pendingOn(*Freed->Is.target()))
      if (Earlier->By != Agent::Runtime)
        flag(Freed->Written, formatv("{0} does not wait for {1}, which uses "
                                     "{2}, as that is stream-ordered memory",
                                     Called.Is.Name, words::worker(*Earlier),
                                     quoted(Freed->Written)))
            .blame(lastQueuedWith(*Earlier))
            .because(Earlier->At, "a use is queued here")
            .advise(
                "free it with cudaFreeAsync on " +
                words::stream(Earlier->Stream, Earlier->At.At, "that stream") +
                ", or wait for that stream first");
  }
  void onRelease(const Release &Ending) override {
    if (!Ending.Through || !(*Ending.Through)[Role::Stream] ||
        !Ending.What.target())
      return;
    for (const Operation *Earlier : world().pendingOn(*Ending.What.target()))
      if (!Earlier->precedes(Ending.Through->Stream))
        flag(Ending.Written,
             quoted(Ending.Written) + " is freed on " +
                 words::streams(*Earlier, Ending.Through->Stream,
                                Ending.Through->At)
                     .second +
                 ", which does not wait for its last use")
            .blame(
                {lastQueuedWith(*Earlier), creationOf(Ending.Through->Stream)})
            .because(Earlier->At, "that use is queued here")
            .advise(words::ordering(*Earlier, Ending.Through->Stream,
                                    Ending.Through->At));
  }
};

} // namespace

CUDA_DEFINE_RULE(PoolMemoryOutOfOrder)

} // namespace cudalint
