#include "checks/rules/HostRule.h"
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
          .because(statusOf(Use.Address).Ended, "released here");
    for (const Operation *Earlier : world().pendingOn(*Use.Address.target()))
      if (Earlier->As == Role::Result && !Earlier->precedes(Use.Stream))
        flag(Use,
             quoted(Use) +
                 " is used on a stream that does not wait for its allocation")
            .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
            .because(Earlier->At, "allocated here")
            .advise(Advice);
  }
  void onCall(const Call &Called) override {
    const Operand *Freed = Called[Role::Target];
    if (Called.Is.Does != Action::Release || Called[Role::Stream] ||
        !Freed->Is.target() ||
        Freed->Is.target()->resource() != api::Resource::PoolMemory)
      return;
    for (const Operation *Earlier : world().pendingOn(*Freed->Is.target()))
      if (Earlier->By != Agent::Runtime)
        flag(Freed->Written,
             formatv("{0} does not wait for the users of stream-ordered memory",
                     Called.Is.Name))
            .blame(lastQueuedWith(*Earlier))
            .because(Earlier->At, "a use is queued here")
            .advise("free it on that stream, or wait for the stream first");
  }
  void onRelease(const Release &Ending) override {
    if (!Ending.Through || !(*Ending.Through)[Role::Stream] ||
        !Ending.What.target())
      return;
    for (const Operation *Earlier : world().pendingOn(*Ending.What.target()))
      if (!Earlier->precedes(Ending.Through->Stream))
        flag(Ending.Written,
             quoted(Ending.Written) +
                 " is freed on a stream that does not wait for its last use")
            .blame(
                {lastQueuedWith(*Earlier), creationOf(Ending.Through->Stream)})
            .because(Earlier->At, "that use is queued here")
            .advise(Advice);
  }

private:
  static constexpr llvm::StringLiteral Advice =
      "use one stream for both, or order them with an event";
};

} // namespace

CUDA_DEFINE_RULE(PoolMemoryOutOfOrder)

} // namespace cudalint
