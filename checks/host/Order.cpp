// API calls that order work, and the calls of NCCL and MPI.

#include "checks/Limits.h"
#include "checks/host/Runtime.h"

namespace cudalint::host {

using api::Action;
using api::Role;

static Queue eventQueue(const World &Memory, const Value &Event) {
  return {Memory.slot(Event, RecordedSlot).constant() ? Queue::Event
                                                      : Queue::Unknown,
          Event.target()};
}

/// What comes after a part of a capture is a part too.
static void spreadCapture(World &Memory, const Queue &From, const Queue &To) {
  if (Memory.isCaptured(From) && !Memory.isCaptured(To))
    Memory.Now.Capturing->Forks.push_back(To);
}

void Runtime::order() {
  State &Now = Memory.Now;
  const Value Event = Called.valueOf(Role::Event);
  switch (Called.Is.Does) {
  case Action::SyncDevice:
    // The driver API and wrappers may name a context.
    return Now.Queued.finishDevice(Called.Is.From == api::Library::Runtime
                                       ? Called.Stream.Device
                                       : std::nullopt);
  case Action::RecordEvent: {
    Memory.store(Memory.plus(Event, RecordedSlot), SlotSize,
                 Memory.madeHere(Memory.number(1)));
    if (!Event.target())
      return;
    Operation Marker{Event.target(), {{}, std::nullopt, true},
                     true,           Agent::Runtime,
                     Role::Event,    Memory.here()};
    Marker.Stream = Called.Stream;
    Memory.enqueue(Marker);
    const Queue Recorded{Queue::Event, Event.target()};
    if (Now.Capturing)
      llvm::erase(Now.Capturing->Forks, Recorded);
    spreadCapture(Memory, Called.Stream, Recorded);
    return Now.Queued.record(Recorded, Called.Stream);
  }
  case Action::WaitEvent:
    spreadCapture(Memory, eventQueue(Memory, Event), Called.Stream);
    Now.Queued.advance(Called.Stream);
    return Now.Queued.wait(Called.Stream, eventQueue(Memory, Event));
  case Action::IsCapturing:
    // With the graph in hand, the program may add nodes and edges of its own.
    if (Memory.isCaptured(Called.Stream) && Called.Arity == 2)
      return deliver(Role::Output, Memory.number(1));
    return Now.Capturing.reset();
  default:
    return Now.Queued.finish(Called[Role::Event] ? eventQueue(Memory, Event)
                                                 : Called.Stream);
  }
}

/// A group starts when all of its streams are ready, and holds them all up.
void Runtime::group() {
  State &Now = Memory.Now;
  if (Called.Is.Does == Action::Compute) {
    if (Now.Grouped.size() < limits::PendingOperations)
      return Now.Grouped.push_back(&Memory.PutOff.emplace_back(Called));
    for (const Operand &Each : Called.Operands)
      Memory.escape(Each.Is);
    return Now.Queued.finishAll();
  }
  if (Called.Is.Does == Action::BeginGroup) {
    ++Now.Groups;
    return;
  }
  Now.Groups -= Now.Groups > 0;
  if (Now.Groups > 0)
    return;
  const std::vector<const Call *> Calls = std::exchange(Now.Grouped, {});
  const auto Join = [&] {
    for (const Call *Each : Calls)
      Now.Queued.wait(Calls.front()->Stream, Each->Stream);
    for (const Call *Each : Calls)
      Now.Queued.wait(Each->Stream, Calls.front()->Stream);
  };
  Join();
  for (const Call *Each : Calls) {
    Runtime(Memory, Caller, *Each).compute();
    Join();
  }
}

void Runtime::message() {
  for (const Operand &Each : Called.Operands) {
    const bool Receives = Each.As == Role::OperandOut;
    if (!Each.Is.target() || (!Receives && Each.As != Role::OperandIn))
      continue;
    if (Receives)
      Memory.escape(Each.Is);
    if (Called.Is.Asynchronous)
      Memory.enqueue({Each.Is.target(), Called.spanOf(Each), Receives,
                      Agent::Host, Each.As, Memory.here()},
                     &State::Messages);
  }
}

} // namespace cudalint::host
