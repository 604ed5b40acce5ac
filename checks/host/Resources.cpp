// API calls that make and end resources.

#include "checks/host/Runtime.h"

namespace cudalint::host {

using api::Resource;
using api::Role;

static Space spaceOf(Resource Kind, bool FromDevice) {
  switch (Kind) {
  case Resource::DeviceMemory:
  case Resource::PoolMemory:
    return Space::Device;
  case Resource::ManagedMemory:
    return Space::Managed;
  case Resource::PinnedMemory:
    return Space::Pinned;
  case Resource::HeapMemory:
    return FromDevice ? Space::Device : Space::Host;
  default:
    return Space::Unknown;
  }
}

bool Runtime::isLost(const Object &Old) const {
  return !Memory.storage(Old).Escaped &&
         Old.resource() != Resource::HeapMemory &&
         Memory.recorded(Old).Is == Status::Live && !Caller.holds(Old) &&
         !Memory.isPointedTo(Old);
}

Value Runtime::acquire() {
  const Resource Kind = Called.Is.Kind;
  Value Fill;
  if (Kind == Resource::Event || Kind == Resource::Handle ||
      (Kind == Resource::HeapMemory && Called[Role::Count]))
    Fill = Memory.number(0);
  else if (Kind == Resource::HeapMemory && !Called.isCuda())
    Fill = Memory.Make.undefined();
  else
    Fill = Memory.unseen("the host has not written it");
  Object &New =
      Memory.create(Object::Acquired, spaceOf(Kind, Called.FromDevice),
                    Memory.madeHere(Fill));
  if (!Called.Is.IsBorrowed)
    Memory.Resources.push_back(&New);
  Memory.changeStatus(New);
  New.Allocator = &Called.Is;
  New.Device = Memory.Now.Device;
  if (Called[Role::Flags])
    New.Flags = Called.valueOf(Role::Flags).constant();
  if (const std::optional<Polynomial> Size = Called.bytes())
    New.Size = Size->toTerm(Memory.Make);
  const Value Bytes =
      Called.valueOf(Called[Role::Width] ? Role::Width : Role::Bytes);
  New.SizeIsTyped = Bytes->Measure != nullptr;
  // A pool that the program made may hold any kind of memory.
  if (Kind == Resource::PoolMemory && Called[Role::Other])
    New.In = Space::Unknown;

  const Operand *Out = Called[Role::Result];
  const Value Address = Memory.with(Memory.pointer(New), [&](Provenance &Own) {
    Own.Origin = Memory.here();
    if (Out && Out->Is->Pointee.isPointer())
      Own.Pointee = Out->Is->Pointee.pointee().element();
  });
  if (Out && Out->Is.target())
    New.StoredIn = Out->Is.target()->Parameter;
  const Object *Replaced =
      Out ? Memory.read(Out->Is, PointerSize).target() : nullptr;
  deliver(Role::Result, Address);
  // The paths of a loop join later, and then no longer tell the two apart.
  if (Replaced && Replaced->Allocator && !Called.Is.IsBorrowed &&
      Replaced->Created.At == Called.At && isLost(*Replaced))
    Memory.tell(&Observer::onLeak, {*Replaced, Replaced->Created, true});

  const Value Height = Called.valueOf(Role::Height),
              Depth = Called.valueOf(Role::Depth);
  if (Bytes.isNumber() && Height.isNumber()) {
    New.Pitch = Memory.input("it is the pitch that the allocation returned",
                             OnPitch | OnUnseen);
    New.Width = Bytes.Is;
    New.Height = Depth.isNumber() ? Memory.Make.multiply(Height.Is, Depth.Is)
                                  : Height.Is;
    New.Size = Memory.Make.multiply(New.Pitch, New.Height);
  }
  const Value Pitch = New.Pitch ? Memory.madeHere(New.Pitch) : Value();
  deliver(Role::PitchResult, Pitch);
  if (Called[Role::Extent] && Out)
    for (const auto [Index, Field] :
         llvm::enumerate(std::array{Pitch, Bytes, Height}))
      Memory.store(Memory.plus(Out->Is, int64_t(Index + 1) * PointerSize),
                   PointerSize, Field);

  if (New.In == Space::Device && New.Size &&
      (Called.Is.From == api::Library::Runtime ||
       Called.Is.From == api::Library::Driver))
    Memory.Blank[&New] = Fill.Is;
  describe(Address);
  if (Called[Role::Graph])
    deriveGraph(New);
  else if (llvm::is_contained(Called.Is.ReleasedBy, "cuGraphDestroy"))
    Memory.Graphs[&New];

  if (Kind == Resource::PoolMemory) {
    Memory.Now.Queued.advance(Called.Stream);
    Operation Allocation{&New,         {{}, std::nullopt, true},
                         true,         Agent::Runtime,
                         Role::Result, Memory.here()};
    Allocation.Stream = Called.Stream;
    Memory.enqueue(Allocation);
  }
  return Address;
}

void Runtime::reset() {
  for (const Object *Each : Memory.Resources) {
    if (Each->Allocator->From == api::Library::C || !Memory.exists(*Each) ||
        Memory.recorded(*Each).Is != Status::Live)
      continue;
    // Descriptors of the libraries live on the host.
    const bool Certain = Each->Device.Ordinal->Fingerprint ==
                             Memory.Now.Device.Ordinal->Fingerprint &&
                         Each->resource() != Resource::Descriptor &&
                         Each->resource() != Resource::PoolMemory;
    Status &Own = Memory.changeStatus(*Each);
    Own.Is = Certain ? Status::LostToReset : Status::Doubtful;
    Own.Ended = Memory.here();
    Own.EndedWhen = Memory.tick();
  }
}

/// Notes the buffers that a descriptor stands for, and the size of a plan.
void Runtime::describe(const Value &Made) {
  const auto Note = [&](int64_t Where, const Value &What) {
    Memory.store(Memory.plus(Made, Where), SlotSize, What);
  };
  int64_t Next = ViewedSlot;
  const Term *Points = nullptr, *Bins = nullptr;
  for (const Operand &Each : Called.Operands) {
    if ((Each.As == Role::Viewed || Each.As == Role::OperandIn) &&
        Called.Is.Kind == Resource::Descriptor) {
      Note(std::exchange(Next, Next + SlotSize), Each.Is);
      Memory.markEscaped(Each.Is);
    }
    if (Each.As != Role::Length && Each.As != Role::Batch)
      continue;
    Terms &Make = Memory.Make;
    const Term *Count = Each.Is.isNumber() ? Each.Is.Is : Make.constant(0),
               *Before = Points ? Points : Make.constant(1);
    // Only the last axis is halved.
    Bins =
        Each.As == Role::Batch && Bins
            ? Make.multiply(Bins, Count)
            : Make.multiply(
                  Before,
                  Make.add(Make.binary(Op::Div, Count, Make.constant(2)), 1));
    Points = Make.multiply(Before, Count);
  }
  if (Points) {
    Note(PointsSlot, Memory.madeHere(Points));
    Note(BinsSlot, Memory.madeHere(Bins));
  }
}

void Runtime::map() {
  const Value Start = Called.valueOf(Role::Target);
  const std::optional<Polynomial> Size = Called.bytes();
  std::vector<Mapping> &Closed = Memory.Now.Closed;
  // Only in a range that was seen to be reserved is the same address told
  // again.
  const bool IsKnown = Start.target() && Start.target()->Allocator && Size;
  if (Called.Is.Does == api::Action::MapMemory) {
    if (IsKnown)
      Closed.push_back({Start.target(), Start.amount(), *Size, Memory.here()});
    return;
  }
  const auto IsGap = [](const Polynomial &Bytes) {
    return Bytes.isZero() || Bytes.positiveForCounts();
  };
  llvm::erase_if(Closed, [&](const Mapping &Each) {
    return !IsKnown || Each.In != Start.target() ||
           !(IsGap(Each.Begin - Start.amount() - *Size) ||
             IsGap(Start.amount() - Each.Begin - Each.Size));
  });
}

Value Runtime::onDevice(const Value &Symbol) {
  if (!Symbol.target() || !Symbol.target()->isSymbol())
    return Memory.asPointer(Memory.lost("the symbol is not known"));
  return Caller.instanceOnDevice(Symbol.target()->Global);
}

} // namespace cudalint::host
