// What an API call does with its operands, and to the order of work.

#include "checks/host/Runtime.h"
#include "checks/models/DeviceLimits.h"
#include "checks/models/Library.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::host {

using api::Action;
using api::Role;
using llvm::StringRef;

Runtime::Runtime(World &Memory, Client &Caller, const api::Function &Callee,
                 llvm::ArrayRef<Argument> Arguments)
    : Memory(Memory), Caller(Caller), Called{Callee, Memory.At} {
  for (const auto [Index, Each] : llvm::enumerate(Arguments))
    Called.Operands.push_back({Each, Index < Callee.Roles.size()
                                         ? Callee.Roles[Index]
                                         : Role::Other});
  Called.Arity = Arguments.size();
  addFields(Role::Extent);
  addFields(Role::Config);
  addFields(Role::View);
  // An end without a pointer is an array, whose width counts elements.
  if (Called[Role::Config] && Callee.Does == Action::Copy &&
      !(Called.valueOf(Role::Source).target() &&
        Called.valueOf(Role::Destination).target()))
    Called.Operands.truncate(Called.Arity);
  addPositions();
  Called.FromDevice = Memory.OnDevice;
  Called.Stream = queue();
}

Queue Runtime::queue() const {
  constexpr int64_t LegacyStream = 1;
  if (Called.Is.IsSerialised || Called[Role::Nodes])
    return {};
  const Operand *Stream = Called[Role::Stream], *Handle = Called[Role::Handle];
  const Value Named = Stream ? Stream->Is
                      : Handle
                          ? Memory.resolve(Memory.slot(Handle->Is, StreamSlot))
                          : Memory.number(0);
  // A library was not built with the program's option for the default stream.
  const bool IsPrebuilt = !llvm::is_contained(
      {api::Library::Runtime, api::Library::Driver, api::Library::User},
      Called.Is.From);
  Queue Found = Memory.queueOf(
      IsPrebuilt && Named.isNull() ? Memory.number(LegacyStream) : Named);
  // A blocking copy may run on the device of either end, and NCCL runs on the
  // communicator's.
  if (Found.isDefault() && (Called.Is.From == api::Library::Nccl ||
                            (Called.Is.Does == Action::Copy && !Stream)))
    Found.Device.reset();
  return Found;
}

Value Runtime::run() {
  Memory.tell(&Observer::onCall, Called);
  if (Called.FromDevice && Called.isCuda()) {
    for (const Operand &Each : Called.Operands)
      Memory.escape(Each.Is);
    return {};
  }
  useOperands();
  if (Called[Role::Nodes] && Called[Role::Result]) {
    addNode();
    return {};
  }
  if (Called.isCuda() && !Called[Role::Kernel] &&
      (Called[Role::Stream] || Called[Role::Handle]))
    Memory.Now.Queued.supersede(Called.Stream);
  return perform();
}

Argument Runtime::fieldOf(const Argument &Struct, StringRef Path) {
  TypeRef Type = Struct.Type.isPointer() ? Struct.Type.pointee() : Struct.Type;
  Value Address = Struct.Is;
  for (const StringRef Name : llvm::split(Path, '.')) {
    const ir::Field *Part = Type.field(Name);
    if (!Part)
      return {};
    Address = Memory.member(Address, Type, *Part);
    Type = Type.of(*Part);
  }
  const Value Held = Type.isAggregate() ? Address : Memory.load(Address, Type);
  return {Struct.Written, Type.isPointer() ? Memory.resolve(Held) : Held, Type};
}

/// Spreads a struct that stands for several arguments.
void Runtime::addFields(Role From) {
  if (!Called[From])
    return;
  const Operand Struct = *Called[From];
  for (const auto &[Path, As] : api::fieldsOf(From))
    if (const Argument Part = fieldOf(Struct, Path); Part.Type)
      Called.Operands.push_back({Part, As});
}

/// Moves the ends of a 3D copy to their first bytes.
void Runtime::addPositions() {
  if (!Called[Role::Config] || Called.Is.Does != Action::Copy)
    return;
  for (Operand &Each : Called.Operands) {
    if (Each.As != Role::Source && Each.As != Role::Destination)
      continue;
    const auto Number = [&](StringRef Field) {
      const Value Held =
          fieldOf(*Called[Role::Config],
                  ((Each.As == Role::Source ? "src" : "dst") + Field).str())
              .Is;
      return Polynomial(
          Held.isNumber() ? Held.Is : Memory.lost("the position is not known"));
    };
    const Polynomial Offset =
        Number("Pos.x") +
        Number("Ptr.pitch") *
            (Number("Pos.y") + Number("Ptr.ysize") * Number("Pos.z"));
    if (!Offset.isZero())
      Each.Is = Memory.plus(Each.Is, Offset.toTerm(Memory.Make));
  }
}

void Runtime::access(const Operand &Used, Agent By, bool Writes,
                     std::optional<Polynomial> Size, bool Updates) {
  if (!Used.Is.target() && !Used.Is.isNull() && !Used.Is.isUndefined())
    return;
  Access Use{By, Used.Is, std::move(Size), Writes, Used.Written};
  if (By == Agent::Host && Called.FromDevice)
    return Caller.touch(Use);
  Use.Through = &Called;
  Use.As = Used.As;
  Use.Updates = Updates;
  Use.Stream = Called.Stream;
  Memory.tell(&Observer::onAccess, Use);
  if (Used.Is.target() && (By == Agent::Transfer || By == Agent::Library))
    Queued.push_back(Memory.operationOf(Use));
}

/// The arguments that a printf format reads as strings.
static llvm::SmallVector<unsigned> stringArguments(StringRef Format) {
  llvm::SmallVector<unsigned> Found;
  for (unsigned Index = 0; !(Format = Format.split('%').second).empty();) {
    const StringRef Flags =
        Format.take_front(Format.find_first_of("diouxXeEfFgGaAcspn%"));
    Format = Format.drop_front(Flags.size());
    Index += Flags.count('*');
    if (Format.starts_with("s"))
      Found.push_back(Index);
    Index += !Format.consume_front("%");
  }
  return Found;
}

void Runtime::useOperands() {
  const bool Launches = Called[Role::Kernel] != nullptr;
  for (const auto [Index, Each] : llvm::enumerate(Called.Operands)) {
    const Object *Target = Each.Is.target();
    switch (Each.As) {
    case Role::Format:
      for (const unsigned Read : stringArguments(Target ? Target->Text : ""))
        if (Index + 1 + Read < Called.Operands.size())
          access(Called.Operands[Index + 1 + Read], Agent::Host, false);
      break;
    case Role::Input:
      access(Each, Agent::Host, false);
      break;
    case Role::Output:
    case Role::Result:
    case Role::PitchResult:
      if (Target || Each.As == Role::Result)
        access(Each, Agent::Host, true);
      if (Each.As == Role::Output) {
        Memory.markEscaped(Each.Is);
        Memory.fill(
            Each.Is, Unbounded,
            Memory.input(Called.Is.Name + " stores it",
                         Called.Is.Does == Action::ReadInput ? 0 : OnUnseen));
      }
      break;
    case Role::Stream:
    case Role::Event:
    case Role::EndEvent:
    case Role::Handle:
      if (!Launches && !(Each.As == Role::Stream && Each.Is.isNumber()))
        access(Each, Agent::Runtime, false);
      break;
    case Role::Graph:
      if (Target)
        access(Each, Agent::Runtime, false);
      break;
    case Role::Target:
      if (Target && Called.Is.Does == Action::Query) {
        access(Each, Agent::Runtime, false);
        Memory.escape(Each.Is);
      }
      break;
    case Role::Other:
      // A library may keep the pointer, in a descriptor for instance.
      if (Called.Is.From == api::Library::C || !Target ||
          (Launches && !Called[Role::Arguments]) ||
          Called.Is.Does == Action::CopyBatch)
        break;
      if (Target->resource() == api::Resource::Descriptor)
        access(Each, Agent::Runtime, false);
      else
        Memory.escape(Each.Is,
                      !Each.Type.isPointer() || !Each.Type->PointsToConst);
      break;
    default:
      break;
    }
  }
}

void Runtime::deliver(Role Into, const Value &Result) {
  if (const Operand *Out = Called[Into]) {
    const TypeRef Type = Out->Type.pointee();
    Memory.store(Out->Is,
                 Type.size() > 0 && !Type.isAggregate() ? Type.size()
                                                        : PointerSize,
                 Result);
  }
}

void Runtime::describeDevice() {
  const Operand &Into = *Called[Role::Output];
  const TypeRef Type = Into.Type.pointee();
  for (const api::DeviceLimit &Each : api::DeviceLimits) {
    const ir::Field *Part = Type.isRecord() ? Type.field(Each.Field) : nullptr;
    if (!Part && Called.valueOf(Role::Attribute).constant() != Each.Attribute)
      continue;
    const int64_t Size = Part ? Type.of(*Part).element().size() : Type.size();
    // The same in each call, since hardly any machine mixes GPUs.
    const Term *Limit =
        Each.Least == Each.Most
            ? Memory.Make.constant(Each.Most)
            : Memory.Make.leaf(Op::Symbol, -100 - Each.Attribute,
                               {Each.Least, Each.Most}, OnParameter);
    Memory.store(
        Memory.plus(Into.Is,
                    Part ? int64_t(Part->Offset) + Each.Index * Size : 0),
        Size, Memory.madeHere(Limit));
  }
}

/// The settings of the thread, a handle or a kernel.
void Runtime::configure() {
  const Value Handle = Called.valueOf(Role::Handle);
  switch (Called.Is.Does) {
  case Action::GetDevice:
    return deliver(Role::Result, Memory.madeHere(Memory.Now.Device.Ordinal));
  case Action::EnablePeerAccess:
    Memory.Now.PeerAccess = true;
    return;
  case Action::SetPointerMode:
    return Memory.store(Memory.plus(Handle, PointerModeSlot), SlotSize,
                        Memory.madeHere(Called.valueOf(Role::PointerMode)));
  case Action::SetStream:
    return Memory.store(Memory.plus(Handle, StreamSlot), SlotSize,
                        Called.valueOf(Role::Stream));
  case Action::GetPointerMode:
    return deliver(Role::Result, Memory.slot(Handle, PointerModeSlot));
  case Action::GetStream:
    return deliver(Role::Result, Memory.slot(Handle, StreamSlot));
  case Action::SetKernelAttribute: {
    constexpr int64_t MaxDynamicSharedMemorySize = 8;
    if (Called.valueOf(Role::Attribute)
            .constant()
            .value_or(MaxDynamicSharedMemorySize) ==
        MaxDynamicSharedMemorySize) {
      int64_t &Limit =
          Memory.OptedIn[Called.valueOf(Role::Kernel).function().Is];
      Limit = std::max(
          Limit,
          Called.valueOf(Role::AttributeValue).constant().value_or(Unbounded));
    }
    return;
  }
  default:
    if (const Value Chosen = Called.valueOf(Role::Device); Chosen.isNumber())
      Memory.Now.Device = {DeviceChoice::Selected, Chosen.Is, Memory.here()};
    else
      Memory.forgetDevice();
  }
}

Value Runtime::perform() {
  const Value Target = Called.valueOf(Role::Target);
  const Object *Addressed = Target.target();
  // cudaFree and its kin return at once for null, and for a pool's memory.
  if (Called.Is.WaitsForDevice && !Target.isNull() &&
      !(Addressed && Addressed->resource() == api::Resource::PoolMemory))
    Memory.Now.Queued.finishAll();
  switch (Called.Is.Does) {
  case Action::DescribeDevice:
    describeDevice();
    break;
  case Action::Query:
    describe(Called.valueOf(Role::Handle));
    break;
  case Action::AddNode:
  case Action::HostAccess:
  case Action::ReadInput:
  case Action::ElapsedTime:
    break;
  case Action::LastError:
    Memory.Now.Unasked.finishAll();
    break;
  case Action::Acquire:
    if (const Value Acquired = acquire(); !Called[Role::Result])
      return Acquired;
    break;
  case Action::Release:
    Memory.Now.Queued.advance(Called.Stream);
    Memory.release(
        {Target, Called[Role::Target]->Written, Called.Is.Name, &Called});
    break;
  case Action::Copy:
  case Action::Fill:
    transfer();
    return Called.isCuda() ? Value() : Called.valueOf(Role::Destination);
  case Action::CopyBatch:
    transferBatch();
    break;
  case Action::Compute:
    if (Memory.Now.Groups && Called.Is.From == api::Library::Nccl)
      group();
    else
      compute();
    break;
  case Action::BeginGroup:
  case Action::EndGroup:
    group();
    break;
  case Action::Message:
    message();
    return Memory.number(0);
  case Action::AwaitMessage:
    Memory.Now.Messages.finishAll();
    return Memory.number(0);
  case Action::MapMemory:
  case Action::GrantAccess:
    map();
    break;
  case Action::NameKernel:
    deliver(Role::Result, Called.valueOf(Role::Kernel));
    break;
  case Action::SymbolAddress:
    deliver(Role::Result, onDevice(Called.valueOf(Role::Symbol)));
    break;
  case Action::SymbolSize:
    deliver(Role::Result,
            onDevice(Called.valueOf(Role::Symbol)).target()->Size);
    break;
  case Action::ResetDevice:
    reset();
    break;
  case Action::SetDevice:
  case Action::SwitchContext:
  case Action::GetDevice:
  case Action::EnablePeerAccess:
  case Action::SetPointerMode:
  case Action::SetStream:
  case Action::GetPointerMode:
  case Action::GetStream:
  case Action::SetKernelAttribute:
    configure();
    break;
  case Action::Poll:
    if (Caller.usesResult())
      order();
    return Memory.unseen("the device may be done or not");
  case Action::SyncDevice:
  case Action::SyncStream:
  case Action::SyncEvent:
  case Action::RecordEvent:
  case Action::WaitEvent:
  case Action::IsCapturing:
    order();
    break;
  case Action::BeginCapture:
    beginCapture();
    break;
  case Action::EndCapture:
    endCapture();
    break;
  case Action::AddEdges:
    addEdges();
    break;
  case Action::ChangeGraph:
    Memory.Graphs.clear();
    Memory.Now.Capturing.reset();
    break;
  case Action::RegisterHost:
    if (Addressed)
      Memory.changeStatus(*Addressed).Registered = true;
    break;
  case Action::UnregisterHost:
    if (Addressed && Addressed->Allocator &&
        Addressed->Allocator->From != api::Library::C)
      Memory.release(
          {Target, Called[Role::Target]->Written, Called.Is.Name, &Called});
    break;
  case Action::MapHost:
    if (Addressed && Memory.space(Target) != Space::Pinned)
      Memory.changeStatus(*Addressed).Registered = true;
    deliver(Role::Result, Memory.with(Target, [&](Provenance &New) {
      New.Mapped = Memory.keep(Memory.here());
    }));
    break;
  case Action::InspectPointer:
    if (Addressed)
      Memory.changeStatus(*Addressed).Inspected = true;
    return Memory.unseen("the pointer may be of any kind");
  case Action::Launch:
  case Action::LaunchCooperative:
  case Action::LaunchWithConfig:
    Caller.launch(Called);
    break;
  case Action::LaunchGraph:
    launchGraph();
    break;
  case Action::HostCallback:
    Caller.callBack(Called);
    // The callback may tell the host that the stream has got this far.
    if (!Called.valueOf(Role::UserData).isNull() ||
        Called.valueOf(Role::Callback).function())
      Memory.Now.Queued.finish(Called.Stream);
    break;
  }
  return {};
}

} // namespace cudalint::host
