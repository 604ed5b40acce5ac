// What the toolkit's device functions do.

#include "checks/execute/DeviceSteps.h"
#include "llvm/Support/xxhash.h"

namespace cudalint::execute {

using api::Builtin;
using device::Event;

Value resultOnDevice(Executor &X, const Invocation &Call, const Term *Result) {
  if (Call.Result.isAggregate())
    store(X, {Call.Into, {}, Call.Result.size()}, Result);
  if (Call.Callee &&
      TypeRef(*Call.Callee.In, Call.Callee->Result).isReference())
    return X.Make.unknown(Result);
  return Call.Result.isAggregate() ? Value()
                                   : X.Memory.typed(Result, Call.Result);
}

void spoilArguments(Executor &X, llvm::ArrayRef<Argument> Given, bool Keeps) {
  for (const Argument &Each : Given)
    if (const Object *In = Each.Is.target(); In && In->isLocal() &&
                                             Each.Type.isReference() &&
                                             Each.Type->PointsToConst)
      for (const Value &Held : X.Memory.valuesAt(Each.Is))
        clobber(X, Held, /*ForGood=*/true);
    else
      clobber(X, Each.Is, Keeps);
}

Value callUnseenOnDevice(Executor &X, const Invocation &Call, bool MayLock) {
  spoilArguments(X, Call.Arguments,
                 Call.Result.isPointer() || Call.Result.isAggregate());
  emit(X, Event::Opaque, X.Memory.At);
  X.Device->Locked |= MayLock;
  return resultOnDevice(X, Call,
                        X.Make.unknown(nullptr, MayLock ? OnHandshake : 0));
}

static Reference pointeeOf(const Argument &Given, Location At = {}) {
  return {Given.Is, Given.Written,
          Given.Type.isAggregate() ? Given.Type.size()
                                   : Given.Type.pointee().size(),
          false, At};
}

const Term *readArgument(Executor &X, const Argument &Given) {
  if (!Given.Type.isAggregate() && !Given.Type.isReference())
    return Given.Is.Is;
  return load(X, pointeeOf(Given),
              Given.Type.isAggregate() ? Given.Type : Given.Type.pointee())
      .Is;
}

const Term *updateAtomically(Executor &X, const Reference &Updated,
                             const Term *Operand, Builtin Does,
                             bool WithinBlock) {
  touch(X, {.By = host::Agent::Kernel,
            .Address = Updated.Address,
            .Size = Updated.Size,
            .Writes = true,
            .Written = Updated.Written,
            .Coordinated = true,
            .Updates = Does != Builtin::AtomicExchange});
  const Term *Old = X.Make.unknown(nullptr, OnHandshake);
  const Object *In = Updated.Address.target();
  if (!In || In->isLocal())
    return Old;
  // To add nothing is to read afresh.
  if (Does == Builtin::AtomicAdd && Operand->is(0) && X.trace())
    Old = X.Make.load(
        Updated.Address.Is, int64_t(In->Id) << 40 | In->Version,
        OnHandshake | (In->isShared() ? OnSharedData | OnBlock : OnGlobalData));
  ++In->Version;
  Event &Added = emit(X, In->Peer ? Event::PeerAccess : Event::Atomic,
                      X.Memory.At, Updated.Address.Is, Operand);
  Added.Size = Added.Alignment = std::max<int64_t>(Updated.Size, 1);
  Added.OnPeer = Event::Atomic;
  Added.Replaces = Does == Builtin::AtomicExchange;
  Added.WithinBlock = WithinBlock;
  if (!X.trace())
    X.Memory.store(Updated.Address, Updated.Size, {});
  else if (Does == Builtin::AtomicAdd && !Updated.Address.Is->has(OnThread) &&
           !Operand->is(0))
    X.trace()->Tickets[Old] = Operand->Bounds.Low > 0;
  return Old;
}

static Value warpOperation(Executor &X, const Invocation &Call, Builtin Does) {
  const llvm::ArrayRef<Argument> Given = Call.Arguments;
  const bool Masked = Does != Builtin::UnmaskedOperation;
  WarpCall Made{Does, Call.Callee->Is.Name,
                Masked && !Given.empty() ? Given[0].Is.Is : nullptr,
                Given.size() > 1 ? readArgument(X, Given[Masked]) : nullptr};
  if (Does >= Builtin::Shuffle && Does <= Builtin::ShuffleXor &&
      Given.size() == 4) {
    Made.Delta = Given[2].Is.Is;
    Made.Width = Given[3].Is.Is;
  }
  return resultOnDevice(X, Call, operateOnWarp(X, Made));
}

/// The generator is the last pointer that it is given.
static Value draw(Executor &X, const Invocation &Call, bool Seeds) {
  const Argument &State =
      *llvm::find_if(llvm::reverse(Call.Arguments), [](const Argument &Each) {
        return api::isGenerator(Each.Type.pointee());
      });
  const Term *Next = X.Make.apply(0);
  for (const Argument &Each : Call.Arguments)
    if (Seeds && Each.Is.isNumber())
      Next = X.Make.apply(0, Next, Each.Is.Is);
  const TypeRef Type = State.Type.pointee();
  const Term *Users = X.Make.constant(api::usersOfGenerator(Type));
  // One of the threads that share a state stands for them, between barriers.
  under(X,
        Users->is(1) ? Users
                     : X.Make.negate(X.Make.truth(
                           X.Make.binary(Op::Rem, threadRank(X), Users))),
        [&] {
          store(X, pointeeOf(State),
                Seeds ? Next
                      : X.Make.apply(0, load(X, pointeeOf(State), Type).Is));
        });
  if (!Users->is(1))
    emit(X, Event::Collective, X.Memory.At);
  return resultOnDevice(X, Call, X.Make.unknown());
}

static std::optional<Value> countBits(Executor &X, const Invocation &Call,
                                      Builtin Does) {
  Terms &Make = X.Make;
  if (Call.Arguments.size() != 1 || !Call.Arguments[0].Is.isNumber())
    return std::nullopt;
  const Term *Bits =
      Make.wrap(Call.Arguments[0].Is.Is,
                Call.Arguments[0].Type.size() * CHAR_BIT, /*Signed=*/false);
  if (Does == Builtin::CountOnes)
    return Make.ones(Bits);
  return Make.multiply(
      Make.truth(Bits),
      Make.ones(Make.binary(Op::Xor, Bits, Make.add(Bits, -1))));
}

static std::optional<Value> integerFunction(Executor &X, const Invocation &Call,
                                            Builtin Does) {
  const TypeRef Type =
      Call.Result.isPointer() ? Call.Result.pointee() : Call.Result;
  if (Call.Arguments.size() != 2 || !(Type.isInteger() || Type.isFloat()))
    return std::nullopt;
  const Term *A = X.Memory.fit(readArgument(X, Call.Arguments[0]), Type),
             *B = X.Memory.fit(readArgument(X, Call.Arguments[1]), Type);
  const Term *Result = !Type.isInteger() ? X.Make.apply(int(Does), A, B)
                       : Does == Builtin::Minimum ? X.Make.minimum(A, B)
                       : Does == Builtin::Maximum ? X.Make.maximum(A, B)
                       : Type->IsSigned
                           ? X.Make.multiply(A, B)
                           : X.Memory.fit(X.Make.multiply(A, B), Type);
  return Call.Result.isPointer() ? hold(X, Result, Type.size()) : Result;
}

static std::optional<Value> moveBytes(Executor &X, const Invocation &Call,
                                      bool Copies) {
  constexpr int64_t Largest = 1 << 20;
  const int64_t Size = Call.Arguments.size() == 3
                           ? Call.Arguments[2].Is.constant().value_or(0)
                           : 0;
  if (Size < 1 || Size > Largest)
    return std::nullopt;
  const Reference To{Call.Arguments[0].Is, Call.Arguments[0].Written, Size};
  if (Copies)
    copy(X, To, {Call.Arguments[1].Is, Call.Arguments[1].Written, Size});
  else
    store(X, To, X.Make.part(Call.Arguments[1].Is.Is, 0, Size));
  return To.Address;
}

/// Whether a pointer is to one real number of the thread's, as sincos takes.
static bool isRealResult(const Argument &Given) {
  const Object *In = Given.Is.target();
  const TypeRef Type = Given.Type.pointee();
  return In && In->isLocal() && !Given.Type->PointsToConst &&
         !Given.Type.isReference() && Type.isFloat() &&
         In->bytes() == Type.size();
}

/// A function that only reads and writes its operands, as its signature says.
static Value pureFunction(Executor &X, const Invocation &Call,
                          const api::Model &Model) {
  const ir::Function &Callee = *Call.Callee.Is;
  const bool Builds = Callee.Kind == ir::FunctionKind::Constructor;
  const bool GivesReference =
      TypeRef(*Call.Callee.In, Callee.Result).isReference();
  const bool Keeps =
      !Model.Assigns && (Builds || Call.Result.isPointer() || Model.IsStandard);
  const Term *Result = X.Make.apply(llvm::xxh3_64bits(Callee.Is.Name));
  llvm::SmallVector<Reference, 2> Outputs;
  for (const auto [Index, Each] : llvm::enumerate(Call.Arguments)) {
    const bool IsTarget = Index == 0 && (Model.Assigns || Builds);
    if (IsTarget && !Model.Updates)
      continue;
    const bool Refers = Each.Type.isReference() ||
                        (Index == 0 && Callee.Kind == ir::FunctionKind::Method);
    Value Given = Each.Is;
    if (Refers ? (IsTarget || Each.Type->PointsToConst) &&
                     GivesReference == Model.Assigns
               : Each.Type.isAggregate()) {
      Given =
          load(X, pointeeOf(Each), Refers ? Each.Type.pointee() : Each.Type);
    } else if (!Keeps && isRealResult(Each)) {
      Outputs.push_back(pointeeOf(Each));
      Given = X.Memory.read(Each.Is, Outputs.back().Size);
      if (Given.isUndefined())
        continue;
    } else if (Each.Type.isPointer()) {
      clobber(X, Given, Keeps);
      Given = X.Make.unknown();
    }
    clobber(X, Given, Keeps);
    Result = X.Make.apply(0, Result, Given.Is);
  }
  for (const auto [Index, Each] : llvm::enumerate(Outputs))
    store(X, Each, X.Make.apply(0, Result, X.Make.constant(Index)));
  if ((Model.Assigns || Builds) && !Call.Arguments.empty()) {
    Reference Target = pointeeOf(Call.Arguments[0]);
    store(X, Target, Result);
    return Target.Address;
  }
  // Without operands it may read a clock or a register.
  return resultOnDevice(X, Call,
                        Call.Arguments.empty() ? X.Make.unknown() : Result);
}

static std::optional<Value>
callIntrinsicFunction(Executor &X, const Invocation &Call, Builtin Does) {
  const bool TakesPointer =
      !Call.Arguments.empty() && Call.Arguments[0].Type.isPointer();
  switch (Does) {
  case Builtin::Barrier:
    emit(X, Event::BlockBarrier, X.Memory.At);
    return resultOnDevice(X, Call, X.Make.symbol({}, OnSharedData | OnBlock));
  case Builtin::Trap:
    emit(X, Event::Trap, X.Memory.At);
    [[fallthrough]];
  case Builtin::Harmless:
    return resultOnDevice(X, Call, X.Make.unknown());
  case Builtin::Draw:
  case Builtin::Seed:
    return draw(X, Call, Does == Builtin::Seed);
  case Builtin::Atomic:
  case Builtin::AtomicAdd:
  case Builtin::AtomicExchange:
    if (!TakesPointer)
      return std::nullopt;
    return resultOnDevice(
        X, Call,
        updateAtomically(X, pointeeOf(Call.Arguments[0]),
                         readArgument(X, Call.Arguments.back()), Does,
                         X.Known.model(Call.Callee).WithinBlock));
  case Builtin::Identity:
    if (Call.Arguments.size() != 1 || Call.Result.isAggregate())
      return std::nullopt;
    if (const Object *In = Call.Arguments[0].Is.target())
      In->EverEscaped |= In->isShared() && Call.Result.isInteger();
    return Call.Arguments[0].Is;
  case Builtin::CountOnes:
  case Builtin::FirstOne:
    return countBits(X, Call, Does);
  case Builtin::Collective:
    return callCollective(X, Call);
  case Builtin::LoadFragment:
  case Builtin::StoreFragment:
  case Builtin::ComputeFragment:
  case Builtin::FillFragment:
    return callFragment(X, Call, Does);
  case Builtin::Load:
    if (!TakesPointer)
      return std::nullopt;
    return resultOnDevice(X, Call,
                          load(X, pointeeOf(Call.Arguments[0], X.Memory.At),
                               Call.Arguments[0].Type.pointee())
                              .Is);
  case Builtin::Copy:
  case Builtin::Fill:
    return moveBytes(X, Call, Does == Builtin::Copy);
  case Builtin::Minimum:
  case Builtin::Maximum:
  case Builtin::Product:
    return integerFunction(X, Call, Does);
  case Builtin::Fields:
    return buildFields(X, Call) ? std::optional(Value()) : std::nullopt;
  case Builtin::New:
  case Builtin::NewArray:
    // In a trace each thread has a block of its own.
    return X.trace()
               ? X.Make.unknown()
               : allocate(X, Call.Arguments[0].Is, Does == Builtin::NewArray);
  case Builtin::Delete:
  case Builtin::DeleteArray:
    if (!X.trace())
      X.Memory.release({Call.Arguments[0].Is, Call.Arguments[0].Written,
                        Does == Builtin::Delete ? "delete" : "delete[]"});
    return Value();
  default:
    if (Does >= Builtin::MakeGroup)
      return callGroup(X, Call, Does);
    return Does >= Builtin::WarpOperation
               ? std::optional(warpOperation(X, Call, Does))
               : std::nullopt;
  }
}

static void touchTexture(Executor &X, const Invocation &Call) {
  for (const Argument &Each : Call.Arguments)
    if (const Object *Texture = Each.Is.target();
        Texture && Texture->resource() == api::Resource::Descriptor)
      for (const Value &Used :
           {Each.Is, X.Memory.slot(Each.Is, host::ViewedSlot)})
        if (Used.target() && !Used->Chosen)
          touch(X, {.By = host::Agent::Kernel,
                    .Address = Used,
                    .Written = Each.Written,
                    .Coordinated = Used.target() == Texture});
}

Value callDeviceLibrary(Executor &X, const Invocation &Call) {
  const api::Model &Model = X.Known.model(Call.Callee);
  if (Model.Does == Builtin::Fetch)
    touchTexture(X, Call);
  if (const std::optional<Value> Known =
          Model.HandsOff != api::Handoff::None
              ? callHandoff(X, Call, Model.HandsOff)
              : callIntrinsicFunction(X, Call, Model.Does))
    return *Known;
  if (Call.Callee->Kind == ir::FunctionKind::Destructor &&
      !Model.MaySynchronise)
    return {};
  const bool RunsLambda =
      llvm::any_of(Call.Arguments, [](const Argument &Each) {
        return classOf(Each) && classOf(Each)->IsClosure;
      });
  return RunsLambda || Model.MaySynchronise
             ? callUnseenOnDevice(X, Call, Model.MayLock)
             : pureFunction(X, Call, Model);
}

} // namespace cudalint::execute
