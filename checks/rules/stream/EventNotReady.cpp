#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class EventNotReady : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Runtime || !Use.Through ||
        Use.Through->Is.Does != Action::ElapsedTime || !Use.Address.target() ||
        world().storage(*Use.Address.target()).Aliased)
      return;
    constexpr int64_t DisableTiming = 2;
    const Object &Event = *Use.Address.target();
    const auto Pending = world().pendingOn(Event);
    if (Event.Flags.value_or(0) & DisableTiming)
      flag(Use, quoted(Use) + " was created without timing")
          .origin(Use.Address)
          .fixAt({})
          .advise("create " + quoted(Use) + " without cudaEventDisableTiming");
    else if (world().slot(Use.Address, host::RecordedSlot).isNull() &&
             !isBehindLostBranch())
      flag(Use, quoted(Use) + " was never recorded")
          .origin(Use.Address)
          .fixAt({})
          .advise("record " + quoted(Use) + " with cudaEventRecord first");
    else if (!Pending.empty() &&
             (Use.As == Role::EndEvent ||
              !isPending(Use.Through->valueOf(Role::EndEvent))))
      flag(Use, quoted(Use) + " may not have completed yet")
          .blame(lastQueuedWith(*Pending.front()))
          .because(Pending.front()->At, "recorded here")
          .advise("wait for " + quoted(Use) +
                  " first, with cudaEventSynchronize");
  }

private:
  bool isPending(const Value &Event) const {
    return Event.target() && !world().pendingOn(*Event.target()).empty();
  }
};

} // namespace

CUDA_DEFINE_RULE(EventNotReady)

} // namespace cudalint
