// API calls that copy, fill and compute on memory.

#include "checks/Limits.h"
#include "checks/host/Runtime.h"

namespace cudalint::host {

using api::Role;

static void noteFilled(Status &Symbol, const DeviceChoice &On,
                       const Place &At) {
  const bool OnOthers =
      Symbol.FilledOn &&
      (Symbol.FilledOn->By == DeviceChoice::Unknown ||
       Symbol.FilledOn->Ordinal->Fingerprint != On.Ordinal->Fingerprint);
  Symbol.FilledOn = On;
  Symbol.FilledAt = At;
  if (OnOthers)
    Symbol.FilledOn->By = DeviceChoice::Unknown;
}

void Runtime::transfer() {
  std::optional<Operand> To, From;
  if (Called[Role::Destination])
    To = *Called[Role::Destination];
  if (Called[Role::Source])
    From = *Called[Role::Source];
  if (const Operand *Symbol = Called[Role::Symbol]) {
    const Value Offset = Called.valueOf(Role::SymbolOffset);
    (To ? From
        : To) = {{Symbol->Written,
                  Memory.plus(onDevice(Symbol->Is),
                              Offset.isNumber()
                                  ? Offset.Is
                                  : Memory.lost("the offset is not known"))},
                 Role::Symbol};
  }
  if (Called.bytes() && Called.bytes()->isZero())
    return;
  const Agent By = Called.isCuda() ? Agent::Transfer : Agent::Host;
  if (Called.isCuda())
    Memory.Now.Queued.advance(Called.Stream);
  if (From)
    access(*From, By, false, Called.extentOf(Role::Source));
  if (To)
    access(*To, By, true, Called.extentOf(Role::Destination));

  const Value Destination = To ? To->Is : Value();
  moveContents(Destination, From ? &*From : nullptr);
  if (!Called.isCuda())
    return;
  if (To && To->As == Role::Symbol && Destination.target())
    noteFilled(Memory.changeStatus(*Destination.target()), Memory.Now.Device,
               Memory.here());
  if (const Object *Filled = Destination.target();
      Filled && Filled->Global && Filled->In == Space::Device &&
      Filled->Global->Space == ir::MemorySpace::Constant)
    Memory.FilledConstants.insert(Filled);
  queueTransfer(Destination, From ? &*From : nullptr);
}

void Runtime::moveContents(const Value &Destination, const Operand *From) {
  const std::optional<int64_t> Size =
      Called.bytes() ? Called.bytes()->constant() : std::nullopt;
  const auto Unknown = [&] {
    return Memory.unseen(Called.Is.Name + " writes it");
  };
  if (!From || !Called.bytes()) {
    const bool Clears =
        !From && Size && !Called.isCuda() &&
        (!Called[Role::FillValue] || Called.valueOf(Role::FillValue).isNull());
    Memory.fill(Destination, Size.value_or(Unbounded),
                Clears ? Memory.madeHere(Memory.number(0)) : Unknown());
    if (From)
      Memory.escape(From->Is, false);
    return;
  }
  // Of an unknown length, the first element at least is copied.
  if (!Size) {
    Memory.fill(Destination, Unbounded, Unknown());
    for (const Value &Held : Memory.valuesAt(From->Is))
      Memory.markEscaped(Held);
  }
  const bool Uploads =
      Called.isCuda() && Memory.space(Destination) != Space::Host;
  Memory.copy(Destination, From->Is, Size.value_or(From->Is->Pointee.size()),
              Uploads ? Memory.keep(Memory.here()) : nullptr);
}

/// Only pinned host memory is left to the device: a pageable source is staged,
/// and a pageable destination is waited for.
void Runtime::queueTransfer(const Value &Destination, const Operand *From) {
  if (Memory.Now.Captures) {
    for (const Operation &Each : Queued)
      Memory.enqueue(Each);
    return;
  }
  const Value Source = From ? From->Is : Value();
  const int64_t Direction =
      Called.valueOf(Role::Direction).constant().value_or(0);
  const auto SpaceOf = [&](const Value &End, api::Side Fixed,
                           int64_t DeviceBit) {
    const bool Said = Fixed == api::Side::Device || (Direction & DeviceBit);
    return Memory.space(End) == Space::Unknown && Said ? Space::Device
                                                       : Memory.space(End);
  };
  const Space Into =
                  SpaceOf(Destination, Called.Is.DestinationSide, HostToDevice),
              OutOf = SpaceOf(Source, Called.Is.SourceSide, DeviceToHost);
  const bool OnDeviceAlone = Memory.space(Destination) == Space::Device &&
                             (!From || Memory.space(Source) == Space::Device);
  // Managed memory is taken for pageable if the direction says that it is the
  // host's.
  const auto IsLeftToDevice = [&](Space In) {
    return In == Space::Device || In == Space::Pinned ||
           (In == Space::Managed && (!From || Direction >= DeviceToDevice));
  };
  const bool Returns =
      OnDeviceAlone ||
      (Called.Is.Asynchronous &&
       (Into == Space::Device ||
        (IsLeftToDevice(Into) && (!From || OutOf == Space::Device))));
  if (!Returns) {
    Memory.Now.Queued.finish(Called.Stream);
    for (Operation &Each : Queued)
      if (Each.Writes && Into == Space::Device && OutOf == Space::Host) {
        Each.IsStaged = true;
        Memory.enqueue(Each);
      }
    return;
  }
  for (const Operation &Each : Queued)
    if (IsLeftToDevice(Each.Writes ? Into : OutOf))
      Memory.enqueue(Each);
}

void Runtime::transferBatch() {
  const std::optional<int64_t> Count = Called.valueOf(Role::Count).constant();
  if (!Count || *Count > limits::Elements) {
    for (const Operand &Each : Called.Operands)
      Memory.escape(Each.Is, false);
    return;
  }
  const api::Function One{
      .Name = Called.Is.Name,
      .From = Called.Is.From,
      .Does = api::Action::Copy,
      .Roles = {Role::Destination, Role::Source, Role::Bytes, Role::Stream},
      .Asynchronous = true};
  for (int64_t Index = 0; Index < *Count; ++Index) {
    llvm::SmallVector<Argument, 4> Entries;
    for (const Operand &Array : llvm::ArrayRef(Called.Operands).take_front(3))
      Entries.push_back(
          {Array.Written,
           Memory.read(Array.Is, PointerSize, Index * PointerSize),
           Array.Type.pointee()});
    Entries.push_back(*Called[Role::Stream]);
    Runtime(Memory, Caller, One, Entries).run();
  }
}

/// Which of its buffers a routine writes is not told, so they order nothing.
void Runtime::useDescriptor(const Operand &Used) {
  for (const Value &Held : Memory.valuesAt(Used.Is))
    if (Held.target() && !Held->Chosen) {
      Memory.tell(&Observer::onAccess, {.By = Agent::Library,
                                        .Address = Held,
                                        .Written = Used.Written,
                                        .Through = &Called,
                                        .As = Role::OperandIn});
      Memory.escape(Held);
    }
}

/// Whether the operand at Index follows a beta that is not 0.
bool Runtime::scalesOutput(size_t Index) const {
  const Operand *Beta = Index > 0 ? &Called.Operands[Index - 1] : nullptr;
  if (!Beta || Beta->As != Role::ScalarIn || Beta == Called[Role::ScalarIn] ||
      Memory.space(Beta->Is) != Space::Host)
    return false;
  const Value Factor = Memory.read(Beta->Is, Beta->Is->Pointee.size());
  return Factor.isRatio() && Factor.Is->left()->isConstant() &&
         !Factor.Is->left()->is(0);
}

void Runtime::compute() {
  enum { HostMode, DeviceMode };
  const Value Handle = Called.valueOf(Role::Handle);
  const std::optional<int64_t> Mode =
      Memory.slot(Handle, PointerModeSlot).constant();
  const bool Described = !Called.Is.MayRunOnHost ||
                         (Handle.target() && Handle.target()->Allocator);
  // The solvers wait for the device in ways that they do not document.
  bool Waits = Called.Is.From == api::Library::Cusolver;
  Memory.Now.Queued.advance(Called.Stream);
  for (const auto [Index, Each] : llvm::enumerate(Called.Operands)) {
    const bool Writes = Each.As == Role::ScalarOut ||
                        Each.As == Role::OperandOut ||
                        Each.As == Role::TableOut;
    const bool IsScalar =
        Each.As == Role::ScalarIn || Each.As == Role::ScalarOut;
    const bool IsTable = Each.As == Role::TableIn || Each.As == Role::TableOut;
    if (Each.As == Role::Other && Each.Is.target() &&
        Each.Is.target()->resource() == api::Resource::Descriptor)
      useDescriptor(Each);
    Waits |= Each.As == Role::Output ||
             (Each.As == Role::ScalarOut && Mode != DeviceMode);
    if (!(IsScalar || IsTable || Writes || Each.As == Role::OperandIn) ||
        (Each.Is.isNull() && llvm::is_contained(Called.Is.MayBeNull, Index)))
      continue;
    if (Waits && IsScalar)
      Memory.Now.Queued.finish(Called.Stream);
    if (Described && (!IsScalar || Mode))
      access(Each, IsScalar && Mode == HostMode ? Agent::Host : Agent::Library,
             Writes && !IsTable, std::nullopt,
             Each.As == Role::OperandOut && scalesOutput(Index));
    if (IsTable && Memory.space(Each.Is) != Space::Host)
      if (const Value First = Memory.read(Each.Is, PointerSize); First.target())
        access({{Each.Written, First}, Each.As}, Agent::Library, Writes);
    if (Writes && !IsTable)
      Memory.fill(Each.Is, Unbounded,
                  Memory.unseen(Called.Is.Name + " writes it"));
  }
  for (const Operation &Each : Queued)
    Memory.enqueue(Each);
  if (Waits)
    Memory.Now.Queued.finish(Called.Stream);
}

} // namespace cudalint::host
