// What an API call does with its operands, and to the order of work.

#include "checks/analysis/host/Runtime.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using cudalint::api::Action;
using cudalint::api::Role;

namespace cudalint::host {

Value Runtime::call(const api::Function &Described, const CallExpr &Written,
                    const Invocation &Given) {
  Call Made{Described, &Written};
  for (const auto [Index, Each] : llvm::enumerate(Given.Arguments))
    Made.Operands.push_back({Each, Index < Described.Roles.size()
                                       ? Described.Roles[Index]
                                       : Role::Other});
  addFields(Made);
  Made.FromDevice = Machine.onDevice();
  const Operand *Stream = Made[Role::Stream], *Handle = Made[Role::Handle];
  Made.Stream = Machine.laneOf(Stream   ? Stream->Is
                               : Handle ? World.slot(Handle->Is, StreamSlot)
                                        : Value::number(0));
  Machine.tell(&Observer::onCall, Made);

  std::optional<Value> Result;
  if (Made.FromDevice && Made.isCuda()) {
    for (const Operand &Each : Made.Operands)
      World.escape(Each.Is);
  } else {
    useOperands(Made);
    Result = perform(Made);
  }
  const QualType Returns = Written.getType();
  if (isAggregate(Returns))
    World.fill(Given.Into, Machine.sizeOf(Returns));
  // Errors are not followed: a call that reports a status succeeds.
  if (!Result && statusLibrary(Returns))
    return Value::number(0);
  return Result ? *Result : Machine.unknown(Returns);
}

void Runtime::addField(Call &Made, const Value &Struct, QualType Type,
                       StringRef Path, Role As, const Expr *Written) {
  const auto [Name, Rest] = Path.split('.');
  const FieldDecl *Field = fieldNamed(Type, Name);
  if (!Field)
    return;
  const Value Address = member(Struct, *Field);
  if (!Rest.empty())
    return addField(Made, Address, Field->getType(), Rest, As, Written);
  Made.Operands.push_back(
      {{Written, isAggregate(Field->getType())
                     ? Address
                     : Machine.peek(Address, Field->getType())},
       As});
}

/// Spreads the structs that stand for several arguments.
void Runtime::addFields(Call &Made) {
  auto Spread = [&](Role From, ArrayRef<std::pair<StringRef, Role>> Fields) {
    if (!Made[From])
      return;
    const Operand Struct = *Made[From];
    QualType Type = Struct.Written->getType();
    if (Type->isPointerType())
      Type = Type->getPointeeType();
    for (const auto &[Path, As] : Fields)
      addField(Made, Struct.Is, Type, Path, As, Struct.Written);
  };
  Spread(Role::Extent, {{"width", Role::Width},
                        {"height", Role::Height},
                        {"depth", Role::Depth}});
  Spread(Role::Config, {{"gridDim", Role::Grid},
                        {"blockDim", Role::Block},
                        {"dynamicSmemBytes", Role::SharedBytes},
                        {"stream", Role::Stream},
                        {"numAttrs", Role::Count},
                        {"ptr", Role::Destination},
                        {"pitch", Role::DestinationPitch},
                        {"dstPtr.ptr", Role::Destination},
                        {"dstPtr.pitch", Role::DestinationPitch},
                        {"srcPtr.ptr", Role::Source},
                        {"srcPtr.pitch", Role::SourcePitch},
                        {"extent.width", Role::Width},
                        {"extent.height", Role::Height},
                        {"kind", Role::Direction}});
  // An end without a pointer is an array, whose width counts elements.
  if (Made[Role::Config] && Made.Is.Does == Action::Copy &&
      !(Made.valueOf(Role::Source).Target &&
        Made.valueOf(Role::Destination).Target))
    Made.Operands.truncate(Made.Written->getNumArgs());
}

void Runtime::access(const Call &Made, const Operand &Used, Agent By,
                     bool Writes, std::optional<Integer> Size) {
  if (Used.Is.Is == Value::Unknown)
    return;
  if (By == Agent::Host && Made.FromDevice)
    return Machine.touch(Used.Is, std::move(Size), Writes, Used.Written);
  Access Use{By, Used.Is, std::move(Size), Writes, Used.Written};
  Use.Through = &Made;
  Use.As = Used.As;
  Use.Stream = Made.Stream;
  Machine.tell(&Observer::onAccess, Use);
  if (Used.Is.Target && (By == Agent::Transfer || By == Agent::Library))
    Queued.push_back(Machine.operationOf(Use));
}

/// The arguments that a printf format reads as strings.
static SmallVector<unsigned> stringArguments(const Expr &Format) {
  SmallVector<unsigned> Found;
  const auto *Literal = dyn_cast<StringLiteral>(Format.IgnoreParenImpCasts());
  StringRef Rest = Literal && Literal->isOrdinary() ? Literal->getString() : "";
  for (unsigned Index = 0; !(Rest = Rest.split('%').second).empty();) {
    const StringRef Flags =
        Rest.take_front(Rest.find_first_of("diouxXeEfFgGaAcspn%"));
    Rest = Rest.drop_front(Flags.size());
    Index += Flags.count('*');
    if (Rest.starts_with("s"))
      Found.push_back(Index);
    Index += !Rest.consume_front("%");
  }
  return Found;
}

void Runtime::useOperands(const Call &Made) {
  const bool Launches = Made[Role::Kernel] != nullptr;
  for (const auto [Index, Each] : llvm::enumerate(Made.Operands))
    switch (Each.As) {
    case Role::Format:
      for (const unsigned Read : stringArguments(*Each.Written))
        if (Index + 1 + Read < Made.Operands.size())
          access(Made, Made.Operands[Index + 1 + Read], Agent::Host, false);
      break;
    case Role::Input:
      access(Made, Each, Agent::Host, false);
      break;
    case Role::Output:
    case Role::Result:
    case Role::PitchResult:
      if (Each.Is.Target || Each.As == Role::Result)
        access(Made, Each, Agent::Host, true);
      if (Each.As == Role::Output)
        World.escape(Each.Is);
      break;
    case Role::Stream:
    case Role::Event:
    case Role::EndEvent:
    case Role::Handle:
      if (!Launches && !(Each.As == Role::Stream && Each.Is.isNumber()))
        access(Made, Each, Agent::Runtime, false);
      break;
    case Role::Other:
      // A library may keep the pointer, in a descriptor for instance.
      if (Made.isCuda() && !Launches && Each.Is.Target) {
        if (Each.Is.Target->resource() == api::Resource::Descriptor)
          access(Made, Each, Agent::Runtime, false);
        else
          World.escape(Each.Is, !Each.Written->getType()->isPointerType() ||
                                    !Each.Written->getType()
                                         ->getPointeeType()
                                         .isConstQualified());
      }
      break;
    default:
      break;
    }
}

void Runtime::deliver(const Call &Made, Role Into, const Value &Result) {
  const Operand *Out = Made[Into];
  if (!Out)
    return;
  QualType Type = Out->Written->getType();
  if (Out->Written->isPRValue() && Type->isPointerType())
    Type = Type->getPointeeType();
  const int64_t Size = Machine.sizeOf(Type);
  World.store(Out->Is, Size > 0 && !isAggregate(Type) ? Size : PointerSize,
              Result);
}

static Lane eventLane(const Memory &World, const Value &Event) {
  return {World.slot(Event, RecordedSlot).constant() ? Lane::Event
                                                     : Lane::Unknown,
          Event.Target};
}

void Runtime::order(const Call &Made) {
  State &Now = World.Now;
  const Value Event = Made.valueOf(Role::Event);
  switch (Made.Is.Does) {
  case Action::SyncDevice:
    return Now.Queued.finishAll();
  case Action::RecordEvent: {
    World.store(Event.plus(RecordedSlot), SlotSize,
                Value::number(1, Made.Written->getBeginLoc()));
    if (!Event.Target)
      return;
    Operation Marker{Event.Target, {0, std::nullopt, true},
                     true,         Agent::Runtime,
                     Role::Event,  here(Made)};
    Marker.Stream = Made.Stream;
    Machine.enqueue(Marker);
    return Now.Queued.record({Lane::Event, Event.Target}, Made.Stream);
  }
  case Action::WaitEvent:
    Now.Queued.advance(Made.Stream);
    return Now.Queued.wait(Made.Stream, eventLane(World, Event));
  case Action::BeginCapture: {
    constexpr int64_t RelaxedMode = 2;
    const std::optional<int64_t> Mode = Made.valueOf(Role::Flags).constant();
    Now.Capturing = {Made.Stream, Mode && *Mode != RelaxedMode, here(Made)};
    Now.MayCapture = true;
    return Now.Queued.finishAll();
  }
  case Action::EndCapture:
    Now.MayCapture = !Now.Capturing;
    return Now.Capturing.reset();
  case Action::IsCapturing:
    if (Now.Capturing && Now.Capturing->Stream == Made.Stream)
      deliver(Made, Role::Output, Value::number(1));
    else
      Now.Capturing.reset();
    return;
  default:
    return Now.Queued.finish(Made[Role::Event] ? eventLane(World, Event)
                                               : Made.Stream);
  }
}

void Runtime::callBack(const Call &Made) {
  const Operand *Data = Made[Role::UserData];
  const FunctionDecl *Body =
      Machine.Shared.Known.body(Made.valueOf(Role::Callback).Code);
  if (Body && Data && !Body->param_empty())
    Machine.aside([&] {
      llvm::SaveAndRestore Inside(World.Callback, here(Made));
      Invocation Start{Made.Written, Body};
      for (const ParmVarDecl *Each : Body->parameters().drop_back())
        Start.Arguments.push_back(
            {Made.Written, Machine.unknown(Each->getType())});
      Start.Arguments.push_back(*Data);
      Machine.tryToEnter(*Body, Start);
    });
  // The callback may tell the host that the stream has got this far.
  World.Now.Queued.finish(Made.Stream);
  World.escape(Made.valueOf(Role::UserData));
  Machine.forgetWorld(true);
}

std::optional<Value> Runtime::perform(const Call &Made) {
  const Value Handle = Made.valueOf(Role::Handle);
  Value Target = Made.valueOf(Role::Target);
  const SourceLocation At = Made.Written->getBeginLoc();
  std::optional<Value> Result;
  // A null pointer makes cudaFree and its kin return at once.
  if (Made.Is.WaitsForDevice && !Target.isNull())
    World.Now.Queued.finishAll();

  switch (Made.Is.Does) {
  case Action::Query:
  case Action::HostAccess:
  case Action::ElapsedTime:
    break;
  case Action::LastError:
    World.Now.Unasked.finishAll();
    break;
  case Action::Acquire:
    if (const Value Acquired = acquire(Made); !Made[Role::Result])
      Result = Acquired;
    break;
  case Action::Release:
    World.Now.Queued.advance(Made.Stream);
    release({Target, Made[Role::Target]->Written, Made.Is.Name, &Made}, At);
    break;
  case Action::Copy:
  case Action::Fill:
    transfer(Made);
    if (!Made.isCuda())
      Result = Made.valueOf(Role::Destination);
    break;
  case Action::Compute:
    compute(Made);
    break;
  case Action::SymbolAddress:
    deliver(Made, Role::Result, onDevice(Made.valueOf(Role::Symbol)));
    break;
  case Action::SymbolSize: {
    const Object *Symbol = onDevice(Made.valueOf(Role::Symbol)).Target;
    deliver(Made, Role::Result,
            Symbol && Symbol->Size ? Value::number(*Symbol->Size) : Value());
    break;
  }
  case Action::SetDevice:
  case Action::SwitchContext:
    if (const Value Chosen = Made.valueOf(Role::Device); Chosen.isNumber())
      World.Now.Device = {DeviceChoice::Selected, Chosen.Amount, here(Made)};
    else
      World.Now.Device = {DeviceChoice::Unknown,
                          World.newInteger(Integer::Lost)};
    break;
  case Action::GetDevice:
    deliver(Made, Role::Result, Value::number(World.Now.Device.Ordinal, At));
    break;
  case Action::ResetDevice:
    reset(Made);
    break;
  case Action::EnablePeerAccess:
    World.PeerAccess = true;
    break;
  case Action::Poll:
    Result = Value::number(World.newInteger());
    [[fallthrough]];
  case Action::SyncDevice:
  case Action::SyncStream:
  case Action::SyncEvent:
  case Action::RecordEvent:
  case Action::WaitEvent:
  case Action::BeginCapture:
  case Action::EndCapture:
  case Action::IsCapturing:
    order(Made);
    break;
  case Action::SetPointerMode: {
    Value Mode = Made.valueOf(Role::PointerMode);
    Mode.Origin = At;
    World.store(Handle.plus(PointerModeSlot), SlotSize, Mode);
    break;
  }
  case Action::SetStream:
    World.store(Handle.plus(StreamSlot), SlotSize, Made.valueOf(Role::Stream));
    break;
  case Action::GetPointerMode:
    deliver(Made, Role::Result, World.slot(Handle, PointerModeSlot));
    break;
  case Action::GetStream:
    deliver(Made, Role::Result, World.slot(Handle, StreamSlot));
    break;
  case Action::RegisterHost:
    if (Target.Target)
      Target.Target->Registered = true;
    break;
  case Action::UnregisterHost:
    if (Target.Target && Target.Target->Allocator &&
        Target.Target->Allocator->From != api::Library::C)
      release({Target, Made[Role::Target]->Written, Made.Is.Name, &Made}, At);
    break;
  case Action::MapHost:
    Target.Mapped = &Machine.Places.emplace_back(here(Made));
    if (Target.Target && Target.space() != Space::Pinned)
      Target.Target->Registered = true;
    deliver(Made, Role::Result, Target);
    break;
  case Action::InspectPointer:
    if (Target.Target)
      Target.Target->Inspected = true;
    Result = Value::number(World.newInteger());
    break;
  case Action::Launch:
  case Action::LaunchCooperative:
  case Action::LaunchWithConfig:
    Machine.launchThrough(Made);
    break;
  case Action::LaunchGraph:
    if (Made[Role::Target])
      access(Made, *Made[Role::Target], Agent::Runtime, false);
    World.Now.Queued.finishAll();
    reviveGraphMemory();
    Machine.SkippedKernelRan = true;
    break;
  case Action::HostCallback:
    callBack(Made);
    break;
  case Action::SetKernelAttribute: {
    constexpr int64_t MaxDynamicSharedMemorySize = 8;
    const FunctionDecl *Kernel = Made.valueOf(Role::Kernel).Code;
    if (Made.valueOf(Role::Attribute)
            .constant()
            .value_or(MaxDynamicSharedMemorySize) ==
        MaxDynamicSharedMemorySize) {
      int64_t &Limit =
          Machine.OptedIn[Kernel ? Kernel->getCanonicalDecl() : nullptr];
      Limit = std::max(Limit,
                       Made.Operands.back().Is.constant().value_or(Unbounded));
    }
    break;
  }
  }
  return Result;
}

} // namespace cudalint::host
