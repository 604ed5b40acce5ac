// API calls that make, end, copy and compute on resources.

#include "checks/analysis/host/Runtime.h"

using namespace clang;
using cudalint::api::Resource;
using cudalint::api::Role;

namespace cudalint::host {

Space spaceOf(Resource Kind, bool FromDevice) {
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

static bool isLost(const Object &Made, const Memory &World) {
  auto PointsToIt = [&](const Cell &Each) {
    return Each.Holds.Target == &Made;
  };
  return !Made.Escaped && Made.Allocator &&
         Made.resource() != Resource::HeapMemory &&
         World.status(Made).Is == Status::Live &&
         llvm::none_of(World.objects(), [&](const Object &Holder) {
           return llvm::any_of(World.status(Holder).Bytes.cells(), PointsToIt);
         });
}

Value Runtime::acquire(const Call &Made) {
  const Resource Kind = Made.Is.Kind;
  const SourceLocation At = Made.Written->getBeginLoc();
  Value Fill;
  if (Kind == Resource::Event || Kind == Resource::Handle ||
      (Kind == Resource::HeapMemory && Made[Role::Count]))
    Fill = Value::number(0, At);
  else if (Kind == Resource::HeapMemory && !Made.isCuda())
    Fill = {Value::Uninitialised, 0, 1, At};
  Object &New =
      World.create(Object::Acquired, spaceOf(Kind, Made.FromDevice), At, Fill);
  Machine.Resources.push_back(&New);
  New.Allocator = &Made.Is;
  New.Device = World.Now.Device;
  if (Made[Role::Flags])
    New.Flags = Made.valueOf(Role::Flags).constant();
  New.Size = Made.bytes();
  const Value Bytes =
      Made.valueOf(Made[Role::Width] ? Role::Width : Role::Bytes);
  New.SizeIsTyped = Bytes.Sizeof != nullptr;
  // A pool that the program made may hold any kind of memory.
  if (Kind == Resource::PoolMemory && Made[Role::Other])
    New.In = Space::Unknown;

  Value Address = Value::pointer(New);
  Address.Origin = At;
  const Operand *Out = Made[Role::Result];
  if (Out && Out->Is.Pointee && Out->Is.Pointee->isPointerType())
    Address.Pointee = elementOf(Out->Is.Pointee->getPointeeType());
  if (Out && Out->Is.Target)
    New.StoredIn = Out->Is.Target->Parameter;
  const Object *Replaced =
      Out ? World.read(Out->Is, PointerSize).Is.Target : nullptr;
  deliver(Made, Role::Result, Address);
  // The paths of a loop join later, and then no longer tell the two apart.
  if (Replaced && Replaced->Made.Loc == At && isLost(*Replaced, World))
    Machine.tell(&Observer::onLeak, {*Replaced, Replaced->Made, true});

  const Value Height = Made.valueOf(Role::Height),
              Depth = Made.valueOf(Role::Depth);
  if (Bytes.isNumber() && Height.isNumber()) {
    New.Pitch = World.newInteger(Integer::Pitch);
    New.Width = Bytes.Amount;
    New.Height = Height.Amount * (Depth.isNumber() ? Depth.Amount : 1);
    New.Size = *New.Pitch * New.Height;
  }
  const Value Pitch = New.Pitch ? Value::number(*New.Pitch, At) : Value();
  deliver(Made, Role::PitchResult, Pitch);
  if (Made[Role::Extent] && Out)
    for (const auto [Index, Field] :
         llvm::enumerate(std::array{Pitch, Bytes, Height}))
      World.store(Out->Is.plus((Index + 1) * PointerSize), PointerSize, Field);

  if (Kind == Resource::PoolMemory) {
    World.Now.Queued.advance(Made.Stream);
    Operation Allocation{&New,         {0, std::nullopt, true},
                         true,         Agent::Runtime,
                         Role::Result, here(Made)};
    Allocation.Stream = Made.Stream;
    Machine.enqueue(Allocation);
  }
  return Address;
}

void Runtime::release(Release Ending, SourceLocation At) {
  Ending.At = World.here(At);
  Machine.tell(&Observer::onRelease, Ending);
  const Object *Ended = Ending.What.Target;
  if (!Ended || Ended->Is == Object::Variable || Ended->Is == Object::Temporary)
    return;
  Status &Now = World.change(*Ended);
  // One release among the parts of a block says nothing about the others.
  if (!(Ending.What.Amount == 0)) {
    Now.Is = Status::Doubtful;
    return;
  }
  Now.Is = Status::Released;
  Now.Ended = World.here(At);
  Now.EndedBy = Ending.Through ? &Ending.Through->Is : nullptr;
  Now.EndedByDestructor = false;
  for (const CallSite *Site = World.Stack; Site; Site = Site->Caller)
    Now.EndedByDestructor |= isa<CXXDestructorDecl>(Site->Callee);
}

void Runtime::reset(const Call &Made) {
  for (const Object *Each : Machine.Resources) {
    if (Each->Allocator->From == api::Library::C || !World.exists(*Each) ||
        World.status(*Each).Is != Status::Live)
      continue;
    const Integer Distance = Each->Device.Ordinal - World.Now.Device.Ordinal;
    // Descriptors of the libraries live on the host.
    const bool Certain = Distance == 0 &&
                         Each->resource() != Resource::Descriptor &&
                         Each->resource() != Resource::PoolMemory;
    Status &Now = World.change(*Each);
    Now.Is = Certain ? Status::LostToReset : Status::Doubtful;
    Now.Ended = here(Made);
  }
}

/// Each launch of a graph makes its allocations anew, at the same addresses.
void Runtime::reviveGraphMemory() {
  for (const Object &Each : World.objects())
    if ((Each.Is == Object::Foreign ||
         Each.resource() == Resource::PoolMemory) &&
        World.status(Each).Is == Status::Released)
      World.change(Each).Is = Status::Doubtful;
}

Value Runtime::onDevice(const Value &Symbol) {
  const VarDecl *Named = Symbol.Target ? Symbol.Target->Declaration : nullptr;
  if (!Named || !isSymbol(*Named))
    return Machine.unknown(AST.VoidPtrTy, Integer::Lost);
  Value Address = Machine.addressOfGlobal(*Named, true);
  Address.Pointee = elementOf(Named->getType());
  return Address;
}

static void noteFilled(Status &Symbol, const DeviceChoice &On,
                       const Place &At) {
  const bool OnOthers =
      Symbol.FilledOn && (Symbol.FilledOn->By == DeviceChoice::Unknown ||
                          !(Symbol.FilledOn->Ordinal == On.Ordinal));
  Symbol.FilledOn = On;
  Symbol.FilledAt = At;
  if (OnOthers)
    Symbol.FilledOn->By = DeviceChoice::Unknown;
}

void Runtime::transfer(const Call &Made) {
  std::optional<Operand> To, From;
  if (Made[Role::Destination])
    To = *Made[Role::Destination];
  if (Made[Role::Source])
    From = *Made[Role::Source];
  if (const Operand *Symbol = Made[Role::Symbol]) {
    const Value Offset = Made.valueOf(Role::SymbolOffset);
    (To ? From : To) = {
        {Symbol->Written,
         onDevice(Symbol->Is)
             .plus(Offset.isNumber() ? Offset.Amount
                                     : World.newInteger(Integer::Lost))},
        Role::Symbol};
  }
  if (Made.bytes() == Integer(0))
    return;

  const Agent By = Made.isCuda() ? Agent::Transfer : Agent::Host;
  if (Made.isCuda())
    World.Now.Queued.advance(Made.Stream);
  if (From)
    access(Made, *From, By, false, Made.extentOf(Role::Source));
  if (To)
    access(Made, *To, By, true, Made.extentOf(Role::Destination));

  const Value Destination = To ? To->Is : Value();
  const Value Source = From ? From->Is : Value();
  const std::optional<int64_t> Size =
      Made.bytes() ? Made.bytes()->constant() : std::nullopt;
  const bool Uploads = Made.isCuda() && Destination.space() != Space::Host;
  if (From && (Size || Made.bytes())) {
    // Of an unknown length, the first element at least is copied.
    if (!Size) {
      World.fill(Destination, Unbounded);
      for (const Value &Held : World.valuesAt(Source))
        if (Held.Target)
          Held.Target->Escaped = true;
    }
    const int64_t First =
        Source.Pointee ? Machine.sizeOf(QualType(Source.Pointee, 0)) : 0;
    World.copy(Destination, Source, Size.value_or(First),
               Uploads ? &Machine.Places.emplace_back(here(Made)) : nullptr);
  } else {
    const bool Clears =
        !From && Size && !Made.isCuda() &&
        (!Made[Role::FillValue] || Made.valueOf(Role::FillValue).isNull());
    World.fill(Destination, Size.value_or(Unbounded),
               Clears ? Value::number(0, Made.Written->getBeginLoc())
                      : Value());
    World.escape(Source, false);
  }
  if (!Made.isCuda())
    return;
  if (To && To->As == Role::Symbol && Destination.Target)
    noteFilled(World.change(*Destination.Target), World.Now.Device, here(Made));

  // Only pinned host memory is left to the device: a pageable source is staged,
  // and a pageable destination is waited for.
  const int64_t Direction =
      Made.valueOf(Role::Direction).constant().value_or(0);
  auto SpaceOf = [&](const Value &End, api::Side Fixed, int64_t DeviceBit) {
    const bool Said = Fixed == api::Side::Device || (Direction & DeviceBit);
    return End.space() == Space::Unknown && Said ? Space::Device : End.space();
  };
  const Space Into =
                  SpaceOf(Destination, Made.Is.DestinationSide, HostToDevice),
              OutOf = SpaceOf(Source, Made.Is.SourceSide, DeviceToHost);
  const bool OnDeviceAlone = Destination.space() == Space::Device &&
                             (!From || Source.space() == Space::Device);
  // Managed memory is taken for pageable if the direction says that it is the
  // host's.
  const bool SaysDevice = Direction >= DeviceToDevice;
  auto IsLeftToDevice = [&](Space In) {
    return In == Space::Device || In == Space::Pinned ||
           (In == Space::Managed && SaysDevice);
  };
  const bool Returns =
      OnDeviceAlone || (Made.Is.Asynchronous &&
                        (Into == Space::Device ||
                         (IsLeftToDevice(Into) && OutOf == Space::Device)));
  if (!Returns)
    return World.Now.Queued.finish(Made.Stream);
  for (const Operation &Each : Queued)
    if (IsLeftToDevice(Each.Writes ? Into : OutOf))
      Machine.enqueue(Each);
}

void Runtime::compute(const Call &Made) {
  enum { HostMode, DeviceMode };
  const Value Handle = Made.valueOf(Role::Handle);
  const std::optional<int64_t> Mode =
      World.slot(Handle, PointerModeSlot).constant();
  const bool Described =
      !Made.Is.MayRunOnHost || (Handle.Target && Handle.Target->Allocator);
  // The solvers wait for the device in ways that they do not document.
  bool Waits = Made.Is.From == api::Library::Cusolver;
  World.Now.Queued.advance(Made.Stream);

  for (const auto [Index, Each] : llvm::enumerate(Made.Operands)) {
    const bool Writes = Each.As == Role::ScalarOut ||
                        Each.As == Role::OperandOut ||
                        Each.As == Role::TableOut;
    const bool IsScalar =
        Each.As == Role::ScalarIn || Each.As == Role::ScalarOut;
    const bool IsTable = Each.As == Role::TableIn || Each.As == Role::TableOut;
    Waits |= Each.As == Role::Output ||
             (Each.As == Role::ScalarOut && Mode != DeviceMode);
    if (!(IsScalar || IsTable || Writes || Each.As == Role::OperandIn) ||
        (Each.Is.isNull() && llvm::is_contained(Made.Is.MayBeNull, Index)))
      continue;
    if (Waits && IsScalar)
      World.Now.Queued.finish(Made.Stream);
    if (Described && (!IsScalar || Mode))
      access(Made, Each,
             IsScalar && Mode == HostMode ? Agent::Host : Agent::Library,
             Writes && !IsTable);
    if (IsTable && Each.Is.space() != Space::Host)
      if (const Value First = World.read(Each.Is, PointerSize).Is; First.Target)
        access(Made, {{Each.Written, First}, Each.As}, Agent::Library, Writes);
    if (Writes && !IsTable)
      World.fill(Each.Is, Unbounded);
  }
  for (const Operation &Each : Queued)
    Machine.enqueue(Each);
  if (Waits)
    World.Now.Queued.finish(Made.Stream);
}

} // namespace cudalint::host
