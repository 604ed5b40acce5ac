#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MessageInFlight : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    if (Called.Is.Does != Action::Message)
      return;
    for (const Operand &Each : Called.Operands) {
      const bool Receives = Each.As == Role::OperandOut;
      if (!Each.Is.target() || (!Receives && Each.As != Role::OperandIn))
        continue;
      for (const Operation *Queued : world().pendingOn(*Each.Is.target()))
        if (Queued->By != Agent::Runtime && !Queued->IsStaged &&
            (Queued->Writes || (Receives && !isAlsoSent(Called))) &&
            meet(Called.spanOf(Each), Queued->Bytes, Queued->By))
          flag(Each.Written,
               formatv("{0} is given {1} while {2} may still {3} it",
                       Called.Is.Name, quoted(Each.Written),
                       words::worker(*Queued),
                       Queued->Writes ? "write" : "read"))
              .blame(lastQueuedWith(*Queued))
              .because(Queued->At, "this only queues the work")
              .advise("MPI knows no streams: " + words::awaiting(*Queued));
    }
  }
  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || Use.By == Agent::Runtime ||
        !Use.Address.target() || !Use.Certain || world().Now.Captures)
      return;
    for (const Operation *Open :
         world().pendingIn(world().Now.Messages, *Use.Address.target()))
      if ((Open->Writes || Use.Writes) && meet(Open->Bytes, Use.span(), Use.By))
        flag(Use, formatv("{0} is {1} before {2} has {3} it", quoted(Use),
                          Use.Writes ? "written" : "read", words::worker(*Open),
                          Open->Writes ? "received" : "sent"))
            .blame(Open->At)
            .because(Open->At, "this only starts the message")
            .advise("wait for its request first, with MPI_Wait");
  }

private:
  /// The root of a broadcast only reads its one buffer.
  static bool isAlsoSent(const Call &Called) {
    return StringRef(Called.Is.Name).contains_insensitive("bcast");
  }
  /// A kernel is known by its first thread, which a test may keep off the halo
  /// at the start of an array.
  static bool meet(const host::Span &Message, const host::Span &Work,
                   Agent By) {
    return Message.overlaps(Work) &&
           (By != Agent::Kernel || Message.Whole || !Work.Begin.isZero());
  }
};

} // namespace

CUDA_DEFINE_RULE(MessageInFlight)

} // namespace cudalint
