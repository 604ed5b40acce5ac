// Loads and stores: what they give, and who hears of them.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using device::Event;
using host::Agent;

/// OpenACC and OpenMP can run what looks like host code on the device.
static bool mayBeOffloaded(const CallSite *Site) {
  for (; Site; Site = Site->Caller)
    if (Site->Callee->IsOffloaded)
      return true;
  return false;
}

/// As in 'if (blockIdx.x % count == 0)', which some block or thread passes.
static bool elects(const Term *Condition) {
  return Condition->Kind == Op::Equal && Condition->has(OnCoordinates) &&
         !Condition->has(OnData) &&
         (Condition->left()->is(0) || Condition->right()->is(0));
}

/// Whether the kernel has taken a branch that all of its threads may fail.
static bool isBehindUniformBranch(const Executor &X) {
  for (const Path *Link = X.Now.Taken; Link->Depth > X.Device->Entry->Depth;
       Link = Link->Parent)
    if (!Link->isLoop() && !elects(Link->Condition) &&
        (Link->Condition->has(Lost) ||
         !Link->Condition->has(OnCoordinates | OnIteration)))
      return true;
  return false;
}

void touch(Executor &X, host::Access Use) {
  const Object *Target = Use.Address.target();
  if (X.trace() || (!Target && !(X.Device && (Use.Address.isNull() ||
                                              Use.Address.isUndefined()))))
    return;
  host::World &Memory = X.Memory;
  const Space In = Memory.space(Use.Address);
  const bool IsLive =
      !Target || Memory.recorded(*Target).Is == host::Status::Live;
  if (!X.Device) {
    const bool IsOrdinary = In == Space::Host || In == Space::Unknown;
    if (IsOrdinary && Target->Is == Object::Variable)
      return;
    // The host may be polling a flag that the device sets when it is done.
    if (Use.Coordinated && !Use.Writes && In != Space::Host)
      X.Now.Queued.finishAll();
    if (!(IsOrdinary && IsLive) &&
        !(In == Space::Device && mayBeOffloaded(Memory.Stack)))
      Memory.tell(&host::Observer::onAccess, Use);
    return;
  }
  if ((In == Space::Local || In == Space::Shared) && IsLive)
    return;
  Use.By = Agent::Kernel;
  Use.Under = X.Device->Under;
  Use.Certain = !isBehindUniformBranch(X);
  if (Use.Under)
    Use.Stream = Use.Under->On;
  Use.MayOverlap =
      Use.Under && Use.Under->IsProgrammatic && !X.Device->AwaitedGrid;
  Memory.tell(&host::Observer::onAccess, Use);
  if (Target && Use.Under && Use.Certain &&
      X.Device->Touched.size() < limits::LaunchAccesses)
    X.Device->Touched.push_back(Memory.operationOf(Use));
}

static void touch(Executor &X, Reference &Used, bool Writes) {
  Used.Address = X.Memory.resolve(Used.Address);
  if (!X.trace())
    touch(X, {Agent::Host, Used.Address,
              Used.Size == Unbounded ? std::nullopt
                                     : std::optional<Polynomial>(Used.Size),
              Writes, Used.Written, Used.IsVolatile});
}

/// A thread's own bytes, at a place that is the same in all threads.
static bool isFollowedLocal(const Reference &Used) {
  const Object *In = Used.Address.target();
  return In && In->isLocal() && Used.Address.Is->isFixed() &&
         Used.Address.Is->Bounds.within(
             {0, Number(In->bytes().value_or(Unbounded)) - Used.Size});
}

static void record(Executor &X, Event::Type Kind, const Reference &Used,
                   const Term *Value) {
  Event &Added =
      emit(X, Kind, Used.At ? Used.At : Used.Written, Used.Address.Is, Value);
  Added.Size = Used.Size;
  Added.Low = Used.Address->Low;
  Added.High = Used.Address->High;
  Added.Volatile = Used.IsVolatile;
  if (Used.Address.target()->Peer)
    Added.OnPeer = std::exchange(Added.Kind, Event::PeerAccess);
  if (Used.Alignment) {
    Added.Alignment = Used.Alignment;
    return;
  }
  // A member may be packed, so it promises nothing.
  const Instruction *From = Used.Written.source();
  if (const TypeRef Type = Used.Written.type().pointee();
      Type && Type.size() == Used.Size && !(From && From->Op == Opcode::Field))
    Added.Alignment = std::max<int64_t>(Type->Alignment, 1);
}

static bool isInitialised(const Executor &X, const Reference &To) {
  return X.Globals.Initialising &&
         To.Address.target() == X.Globals.Initialising;
}

static bool isBuiltin(const Object *In) {
  return In && In->Global && In->Global->Space == ir::MemorySpace::Builtin;
}

/// What the host left in memory that a kernel reads, if all threads get that.
static Value leftByHost(Executor &X, const Reference &From, bool IsPointer) {
  const Object &In = *From.Address.target();
  if (In.isShared() && !IsPointer)
    return {};
  const bool IsUniform = !From.Address.Is->has(OnCoordinates);
  if (X.trace()) {
    const bool IsConstant =
        In.Global && From.Address.Is->isFixed() &&
        (In.Global->IsConst || In.Global->Space == ir::MemorySpace::Constant);
    const Value Known =
        IsConstant ? X.Memory.read(From.Address, From.Size) : Value();
    return Known.isNumber() && !Known.Is->has(Lost | OnUnseen) ? Known
                                                               : Value();
  }
  if (IsUniform && !From.IsVolatile)
    return X.Memory.load(From.Address, From.Size);
  if (!IsPointer)
    return {};
  // Of a table of pointers, follow the one that the first thread gets.
  if (const Polynomial Offset = From.Address.amount();
      !In.isShared() && Offset.onlyCountsUp())
    if (const Value First =
            X.Memory.read(X.Memory.pointer(In), PointerSize, Offset.offset());
        First.target()) {
      // The other threads may use any of the rest.
      X.Memory.load(From.Address, PointerSize);
      return First;
    }
  return X.Memory.load(From.Address, From.Size);
}

static Value loadOnDevice(Executor &X, const Reference &From, TypeRef Type) {
  const Object *In = From.Address.target();
  if (!In)
    return X.Make.unknown(nullptr, From.IsVolatile ? OnHandshake : 0);
  if (isBuiltin(In) && From.Address.Is->isFixed() && !Type.isAggregate())
    return coordinate(X, api::coordinateOf(*In->Global.Is),
                      From.Address.Is->Bounds.Low / sizeof(uint32_t));
  if (isFollowedLocal(From))
    return Type.isAggregate() ? X.Memory.gather(From.Address, From.Size)
                              : X.Memory.load(From.Address, From.Size);
  Value Loaded;
  if (In->isLocal()) {
    X.Memory.load(From.Address, From.Size);
    Loaded = X.Make.unknown();
  } else if (Loaded = leftByHost(X, From, Type.isPointer());
             !Loaded || Loaded.isRatio()) {
    // Other threads' stores show only once they have synchronised.
    const int64_t Moment =
        In->Version + (In->isShared() || In->Version ? X.Device->Barriers : 0);
    Loaded = X.Make.load(
        From.Address.Is, int64_t(In->Id) << 40 | Moment << 8 | From.Size % 256,
        (In->isShared() ? OnSharedData | OnBlock : OnGlobalData) |
            (In->Pointer ? In->Pointer->Depends & OnBlock : 0) |
            (From.IsVolatile ? OnHandshake : 0));
  }
  record(X, Event::Read, From, Loaded.Is);
  return Loaded;
}

/// A trace names memory by the field or parameter that first points to it.
static void nameRegion(const Value &Pointer, Expression Loaded) {
  const Instruction *From = Loaded.source();
  if (const Object *Target = Pointer.target();
      Target && !Target->Named && Target->Is == Object::Foreign && From &&
      From->Op == Opcode::Field) {
    const ir::Field &Part = Loaded.In.In->fieldOf(*From);
    Target->Named = {Part.Name, {}, {*Loaded.In.In, Part.Type}};
  }
}

Value load(Executor &X, Reference From, TypeRef Type) {
  if (!isBuiltin(From.Address.target()))
    touch(X, From, false);
  if (!X.Device)
    return From.IsVolatile && !Type.isPointer()
               ? X.Memory.typed(X.Memory.unseen("it is volatile"), Type)
               : X.Memory.load(From.Address, Type);
  const Value Loaded = X.Memory.typed(loadOnDevice(X, From, Type), Type);
  if (X.trace())
    nameRegion(Loaded, From.Written);
  return Loaded;
}

static bool isResult(const Executor &X, const Object *In) {
  return llvm::any_of(llvm::zip(X.Top->Function->Locals, X.Top->Addresses),
                      [&](const auto &Each) {
                        const auto &[Local, Address] = Each;
                        return Local.Kind == ir::LocalKind::Result &&
                               Address.target() == In;
                      });
}

static void noteLoan(Executor &X, const Reference &To, const Value &Stored) {
  const Object *In = To.Address.target();
  const Object *Lent = Stored.target();
  const bool IsKernel = X.Top->Function->Space == ir::ExecutionSpace::Kernel;
  if (isOwnVariable(X, Stored) && In->Created.Within != X.Memory.Stack &&
      !IsKernel && !isResult(X, In) &&
      (In->isLocal() ||
       (!X.Device->Under && In->In == Space::Unknown && !X.trace())))
    X.Top->Lent.emplace_back(To.Address, Place{To.Written, X.Memory.Stack});
  if (Lent && !Lent->isGlobal() && In->isGlobal())
    X.Device->Published.emplace_back(Lent, Place{To.Written, X.Memory.Stack});
}

void store(Executor &X, Reference To, const Value &Stored) {
  touch(X, To, true);
  const Object *In = To.Address.target();
  if (!X.Device || !In || isInitialised(X, To))
    return X.Memory.store(To.Address, To.Size, Stored);
  noteLoan(X, To, Stored);
  if (isFollowedLocal(To))
    return X.Memory.store(To.Address, To.Size, Stored);
  if (X.trace())
    forEachArm(Stored,
               [&](const Value &Each) { clobber(X, Each, /*ForGood=*/true); });
  // Many threads make this store, so a number says nothing of the outcome.
  if (In->isLocal() || !X.trace())
    X.Memory.store(To.Address, To.Size,
                   Stored.target() && !In->isLocal() ? Stored : Value());
  if (In->isLocal())
    X.Memory.loseSightOf(Stored);
  ++In->Version;
  record(X, Event::Write, To, Stored.Is);
}

void noteShallowCopy(Executor &X, const Value &From, TypeRef Class) {
  if (X.Device || !Class || !Class->NeedsDestruction || Class->IsSystem)
    return;
  for (const Value &Held : X.Memory.valuesAt(From))
    if (Held.target() && Held.target()->Allocator &&
        !X.Memory.recorded(*Held.target()).SharedAt)
      X.Memory.changeStatus(*Held.target()).SharedAt = X.Memory.here();
}

void copy(Executor &X, Reference To, Reference From) {
  const TypeRef Type = To.Written.type().pointee();
  if (To.Size == 0 ||
      (Type.isRecord() && Type.size() == 1 && Type->Fields.empty()))
    return;
  if (X.Device && isBuiltin(From.Address.target()))
    return storeCoordinates(
        X, To.Address, api::coordinateOf(*From.Address.target()->Global.Is));
  touch(X, From, false);
  noteShallowCopy(X, From.Address, Type);
  const bool IsUniform = !X.trace() && From.Address.target() &&
                         !From.Address.target()->isShared() &&
                         !From.Address.Is->has(OnCoordinates);
  To.Address = X.Memory.resolve(To.Address);
  if (X.Device && !isInitialised(X, To) &&
      !(isFollowedLocal(To) && (isFollowedLocal(From) || IsUniform)))
    if (X.trace() || !isFollowedLocal(From) || !To.Address.target() ||
        To.Address.target()->isLocal())
      return store(X, To, loadOnDevice(X, From, Type));
  touch(X, To, true);
  X.Memory.copy(To.Address, From.Address, To.Size);
}

void zero(Executor &X, Reference To) {
  if (X.Device && !isFollowedLocal(To) && !isInitialised(X, To))
    return store(X, To, X.Memory.number(0));
  touch(X, To, true);
  X.Memory.fill(To.Address, To.Size, X.Memory.madeHere(X.Memory.number(0)));
}

void clobber(Executor &X, const Value &Address, bool ForGood) {
  X.Memory.forEachReachable(Address, [&](const Value &Each) {
    const Object &In = *Each.target();
    ++In.Version;
    In.EverEscaped |= !In.isLocal();
    if (In.isLocal() && (ForGood || &In != Address.target()))
      X.Memory.loseSightOf(Each);
  });
  X.Memory.escape(Address);
}

void runOpaque(Executor &X, const Instruction &I, Value &Result) {
  const ir::Opaque &What = X.Top->Function.In->Opaques[I.Index];
  if (X.Device && What.IsParsed)
    return runPtx(X, I);
  for (const auto [Index, Each] : llvm::enumerate(I.Operands)) {
    const Value Touched = valueOf(X, Each);
    const llvm::StringRef Constraint =
        What.IsAssembly ? llvm::StringRef(What.Constraints[Index]) : "";
    if (!X.Device) {
      X.Memory.escape(Touched);
    } else if (Constraint.starts_with("=") || Constraint.starts_with("+")) {
      const Reference Output{
          X.Memory.resolve(Touched), {}, X.type(Each.Type).pointee().size()};
      if (!isFollowedLocal(Output))
        clobber(X, Output.Address, /*ForGood=*/false);
      X.Memory.store(
          Output.Address, Output.Size,
          X.Make.unknown(nullptr, What.IsVolatile ? OnHandshake : 0));
    } else {
      clobber(X, Touched, /*ForGood=*/!Constraint.contains('m'));
    }
  }
  if (X.Device && What.IsAssembly)
    emit(X, Event::Opaque, X.Memory.At);
  if (I.Type)
    Result = X.Memory.typed(
        X.Memory.lost("it comes from " +
                      (What.IsAssembly ? "assembly" : What.Text) +
                      ", which is not followed"),
        X.type(I.Type));
}

} // namespace cudalint::execute
