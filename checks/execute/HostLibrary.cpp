// The functions of system headers, on the host.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using api::Builtin;

TypeRef classOf(const Argument &Given) {
  const TypeRef Type =
      Given.Type.isPointer() ? Given.Type.pointee() : Given.Type;
  return Type.isRecord() ? Type : TypeRef();
}

Value scalarOf(Executor &X, const Argument &Given) {
  const TypeRef Held = Given.Type.pointee();
  return Given.Type.isReference() && Held.isScalar()
             ? usable(X, X.Memory.load(Given.Is, Held), Held)
             : Given.Is;
}

Value buildFields(Executor &X, const Invocation &Call) {
  const bool Constructs = Call.Callee->Kind == ir::FunctionKind::Constructor;
  const TypeRef Record = Constructs ? classOf(Call.Arguments[0]) : Call.Result;
  const Value Into = Constructs ? Call.Arguments[0].Is : Call.Into;
  const auto Given = llvm::ArrayRef(Call.Arguments).drop_front(Constructs);
  if (Given.size() == 1 && classOf(Given[0]).size() == Record.size())
    copy(X, {Into, {}, Record.size()}, {Given[0].Is, {}, Record.size()});
  else if (Given.size() == Record->Fields.size() &&
           llvm::all_of(Given, [](const Argument &Each) {
             return Each.Type.isScalar() && !Each.Type.isReference();
           }))
    for (const auto [Field, Each] : llvm::zip(Record->Fields, Given))
      store(X,
            {X.Memory.plus(Into, int64_t(Field.Offset)),
             {},
             Record.of(Field).size()},
            Each.Is);
  else
    return {};
  return Into;
}

static std::optional<Value> extreme(Executor &X, const Invocation &Call,
                                    bool IsMinimum) {
  const TypeRef Type =
      Call.Result.isPointer() ? Call.Result.pointee() : Call.Result;
  if (Call.Arguments.size() != 2 || !Type.isInteger())
    return std::nullopt;
  const Value A = scalarOf(X, Call.Arguments[0]),
              B = scalarOf(X, Call.Arguments[1]);
  if (!A.isNumber() || !B.isNumber())
    return std::nullopt;
  const Term *Left = X.Memory.fit(A.Is, Type),
             *Right = X.Memory.fit(B.Is, Type);
  const Value Result = X.Memory.with(
      IsMinimum ? X.Make.minimum(Left, Right) : X.Make.maximum(Left, Right),
      [&](Provenance &New) {
        New.Origin = X.Memory.here();
        New.Measure = A->Measure ? A->Measure : B->Measure;
      });
  return Call.Result.isPointer() ? hold(X, Result, Type.size()) : Result;
}

static Value round(Executor &X, const Value &Given, bool Upwards) {
  if (!Given.isRatio() && !Given.isNumber())
    return {};
  const Term *One = X.Make.constant(1);
  const Term *Dividend = Given.isRatio() ? Given.Is->left() : Given.Is,
             *Divisor = Given.isRatio() ? Given.Is->right() : One;
  const Term *Whole =
      Divisor->is(1)
          ? Dividend
          : quotient(X,
                     Upwards ? X.Make.add(X.Make.add(Dividend, Divisor), -1)
                             : Dividend,
                     Divisor);
  return X.Memory.with(
      {X.Make.ratio(Whole, One), Given.From}, [&](Provenance &New) {
        New.Chosen = nullptr;
        if (New.Divided && Upwards)
          New.Divided =
              X.Memory.keep(Division{New.Divided->At, New.Divided->Dividend,
                                     New.Divided->Divisor, true});
      });
}

static std::optional<Value> exchange(Executor &X, const Invocation &Call,
                                     bool Swaps) {
  const TypeRef Type = Call.Arguments[0].Type.pointee();
  if (Call.Arguments.size() != 2 || (!Swaps && !Type.isScalar()))
    return std::nullopt;
  const Value First = Call.Arguments[0].Is, Second = Call.Arguments[1].Is;
  // Classes that keep no pointer to themselves are swapped by their bytes.
  if (!Type.isScalar()) {
    if (api::classOf(Type).Is == api::Class::None)
      return std::nullopt;
    const Value Spare = hold(X, {}, Type.size());
    for (const auto &[To, From] :
         {std::pair(Spare, First), std::pair(First, Second),
          std::pair(Second, Spare)})
      X.Memory.copy(To, From, Type.size());
    X.Memory.destroy(*Spare.target());
    return Value();
  }
  const Value Old = X.Memory.load(First, Type);
  X.Memory.store(First, Type.size(),
                 Swaps ? X.Memory.load(Second, Type)
                       : scalarOf(X, Call.Arguments[1]));
  if (Swaps)
    X.Memory.store(Second, Type.size(), Old);
  return Old;
}

/// The lowering has resolved the call that the library makes. Its callback
/// takes the address of each argument.
static Value runCallback(Executor &X, const Invocation &Call,
                         llvm::ArrayRef<Argument> Given) {
  llvm::SmallVector<Value> Addresses;
  for (const Argument &Each : Given)
    Addresses.push_back(Each.Type.isReference() || Each.Type.isAggregate()
                            ? Each.Is
                            : hold(X, Each.Is, Each.Type.size()));
  return invoke(X, *Call.Callee.In, Call.Callee->Callback, Addresses,
                Call.Into);
}

/// What a thread changes, it may change at any moment from now on.
static void leaveToThread(Executor &X, const State &Ended) {
  const State Before = X.Now;
  Ended.Objects.forEachDifference(Before.Objects, [&](unsigned Id) {
    const Value Changed = X.Memory.pointer(X.Memory.objects()[Id]);
    const Storage *Own = Ended.Objects.find(Id);
    llvm::SmallVector<const Cell *> Written;
    if (Own)
      Own->Bytes.addOwn(X.Memory.storage(*Changed.target()).Bytes, Written);
    if (!X.Memory.exists(*Changed.target()))
      return;
    X.Memory.markEscaped(Changed);
    for (const Cell *Each : Written)
      X.Memory.fill(X.Memory.plus(Changed, Each->Where.Low),
                    Each->Where.High == Unbounded
                        ? Unbounded
                        : Each->Where.High - Each->Where.Low,
                    X.Memory.unseen("another thread may write it"));
  });
  X.Now.PeerAccess |= Ended.PeerAccess;
  X.Now.Queued.finishAll();
  X.Now.Unasked.finishAll();
}

/// Empty unless the thread was followed to its end.
static std::optional<Value> startThread(Executor &X, const Invocation &Call) {
  const bool Constructs = Call.Callee->Kind == ir::FunctionKind::Constructor;
  llvm::ArrayRef<Argument> Given =
      llvm::ArrayRef(Call.Arguments).drop_front(Constructs);
  // A launch policy may come first, and only 1 promises a thread.
  if (!Given.empty() && Given[0].Type && Given[0].Type->IsEnum &&
      Given.consume_front().Is.constant() != 1)
    return std::nullopt;
  const auto *Start = llvm::find_if(
      Given, [](const Argument &Each) { return bool(Each.Is.function()); });
  State Ended;
  aside(X, [&] {
    X.Now.Device = {DeviceChoice::ThreadStart, X.Make.constant(0),
                    X.Memory.here()};
    if (Call.Callee->Callback)
      runCallback(X, Call, Given);
    else if (Start != Given.end())
      invoke(X, {Start->Is.function(), {Start + 1, Given.end()}});
    Ended = X.Now;
  });
  if (!Constructs || !Ended.isReachable())
    return std::nullopt;
  leaveToThread(X, Ended);
  for (const Argument &Each : Given)
    X.Memory.forEachReachable(
        Each.Is, [&](const Value &Reached) { X.Memory.markEscaped(Reached); });
  return Value();
}

/// The first elements, if they are known to be all; otherwise the first alone,
/// and then the call counts as unseen.
static std::optional<Value> forEach(Executor &X, const Invocation &Call) {
  if (!Call.Callee->Callback || Call.Arguments.size() != 3)
    return std::nullopt;
  const ir::Module &M = *Call.Callee.In;
  const Value First = rawAddress(X, Call.Arguments[0]),
              Last = rawAddress(X, Call.Arguments[1]);
  const int64_t Size =
      TypeRef(M, M[Call.Callee->Callback].Locals[1].Type).pointee().size();
  const std::optional<int64_t> Bytes =
      First.target() && First.target() == Last.target()
          ? (Last.amount() - First.amount()).constant()
          : std::nullopt;
  const bool IsWhole = Bytes && Size > 0 && *Bytes / Size <= limits::Elements;
  const Argument &Callable = Call.Arguments[2];
  const Value Function = Callable.Type.isAggregate()
                             ? Callable.Is
                             : hold(X, Callable.Is, Callable.Type.size());
  const auto Visit = [&](int64_t Index) {
    invoke(X, M, Call.Callee->Callback,
           {Function, X.Memory.plus(X.Memory.asPointer(First), Index * Size)});
  };
  if (!IsWhole) {
    aside(X, [&] { Visit(0); });
    return std::nullopt;
  }
  for (int64_t Index = 0; Index < *Bytes / Size; ++Index)
    Visit(Index);
  if (X.Now.isReachable() && Call.Result.isAggregate())
    X.Memory.copy(Call.Into, Function, Call.Result.size());
  return Callable.Is;
}

/// The flag is a word that is 0 until the function has run.
static Value callOnce(Executor &X, const Invocation &Call) {
  const Value Flag = Call.Arguments[0].Is;
  const Value Ran = X.Memory.read(Flag, sizeof(int));
  if (Ran.constant().value_or(0) != 0)
    return {};
  const State Skipping = X.Now;
  runCallback(X, Call, llvm::ArrayRef(Call.Arguments).drop_front());
  if (!Ran.isNull() && X.Now.isReachable()) {
    State Other = Skipping;
    std::tie(X.Now.Taken, Other.Taken) = X.Memory.Branches.split(
        Skipping.Taken,
        X.Make.truth(X.Memory.unseen("the function may have run before")),
        X.Memory.At);
    X.Memory.join(std::move(Other));
  }
  if (X.Now.isReachable())
    X.Memory.store(Flag, sizeof(int), X.Memory.number(1));
  return {};
}

/// A std::function holds its callable's address, and then its callback's.
static std::optional<Value> callCallable(Executor &X, const Invocation &Call,
                                         api::Member As) {
  host::World &Memory = X.Memory;
  const Value Self = Call.Arguments[0].Is;
  const auto Rest = llvm::ArrayRef(Call.Arguments).drop_front();
  if (As == api::Member::Destroy) {
    // What the callable holds is destroyed out of sight.
    if (const Value Callable = Memory.read(Self, PointerSize);
        Callable->Pointee && Callable->Pointee->NeedsDestruction)
      Memory.escape(Callable);
    return Value();
  }
  if (As == api::Member::Call) {
    const FunctionRef Callback =
        Memory.resolve(Memory.read(Self, PointerSize, PointerSize)).function();
    if (!Callback)
      return std::nullopt;
    Invocation Inner{Callback,
                     {{{}, Memory.resolve(Memory.read(Self, PointerSize))}},
                     Call.Into,
                     Call.Result};
    for (const Argument &Each : Rest)
      Inner.Arguments.push_back(
          {{},
           Each.Type.isReference() || Each.Type.isAggregate()
               ? Each.Is
               : hold(X, Each.Is, Each.Type.size())});
    return invoke(X, Inner);
  }
  if ((As != api::Member::Construct && As != api::Member::Assign) ||
      Rest.size() != 1)
    return std::nullopt;
  const TypeRef Given =
      Rest[0].Type.isReference() ? Rest[0].Type.pointee() : Rest[0].Type;
  if (Given == classOf(Call.Arguments[0])) {
    Memory.copy(Self, Rest[0].Is, 2 * PointerSize);
    return Self;
  }
  if (!Call.Callee->Callback ||
      !(Rest[0].Type.isReference() || Given.isAggregate()))
    return std::nullopt;
  Value Callable = Rest[0].Is;
  if (!Given.is(ir::TypeKind::Function)) {
    Callable = Memory.with(hold(X, {}, Given.size()),
                           [&](Provenance &New) { New.Pointee = Given; });
    Memory.copy(Callable, Rest[0].Is, Given.size());
    // The copy has counted as one more owner.
    if (Given->NeedsDestruction)
      Memory.escape(Rest[0].Is);
  }
  Memory.store(Self, PointerSize, Callable);
  Memory.store(
      Memory.plus(Self, PointerSize), PointerSize,
      addressOf(X, FunctionRef{Call.Callee.In,
                               &(*Call.Callee.In)[Call.Callee->Callback]}));
  return Self;
}

static std::optional<Value> callMember(Executor &X, const Invocation &Call,
                                       api::Member As) {
  const api::Class Of = api::classOf(
      Call.Callee->Owner ? TypeRef(*Call.Callee.In, Call.Callee->Owner)
                         : classOf(Call.Arguments[0]));
  const bool IsMethod = Call.Callee->Kind != ir::FunctionKind::Free;
  switch (Of.Is) {
  case api::Class::None:
    return std::nullopt;
  case api::Class::Callable:
    return IsMethod ? callCallable(X, Call, As) : std::nullopt;
  case api::Class::Vector:
  case api::Class::Array:
  case api::Class::List:
    return IsMethod ? callSequence(X, Of, Call) : std::nullopt;
  default:
    return callPointer(X, Of, Call);
  }
}

std::optional<Value> callHostLibrary(Executor &X, const Invocation &Call) {
  const api::Model &Model = X.Known.model(Call.Callee);
  if (Model.Does == Builtin::MakeOwner)
    return makeOwner(X, Call);
  if (Call.Arguments.empty())
    return std::nullopt;
  const Argument &First = Call.Arguments[0];
  switch (Model.Does) {
  case Builtin::Minimum:
  case Builtin::Maximum:
    return extreme(X, Call, Model.Does == Builtin::Minimum);
  case Builtin::Ceiling:
  case Builtin::Floor:
    return round(
        X, First.Type.isFloat() && !First.Is.isRatio() ? Value() : First.Is,
        Model.Does == Builtin::Ceiling);
  case Builtin::Swap:
  case Builtin::Exchange:
    return exchange(X, Call, Model.Does == Builtin::Swap);
  case Builtin::Fields:
    return buildFields(X, Call) ? std::optional(Value()) : std::nullopt;
  case Builtin::New:
  case Builtin::NewArray:
    return allocate(X, First.Is, Model.Does == Builtin::NewArray);
  case Builtin::Delete:
  case Builtin::DeleteArray:
    X.Memory.release({First.Is, First.Written,
                      Model.Does == Builtin::Delete ? "delete" : "delete[]"});
    return Value();
  case Builtin::PointerCast:
    if (const api::Class Of = api::classOf(classOf(First));
        Of.Is == api::Class::Iterator)
      return give(X, Call,
                  X.Memory.asPointer(
                      X.Memory.resolve(X.Memory.load(First.Is, PointerSize))),
                  Of.Element);
    return First.Type.isPointer() && !First.Type.isReference()
               ? std::optional(give(X, Call, First.Is, First.Type.pointee()))
               : std::nullopt;
  case Builtin::CopiesRange:
    touchRange(X, Call.Arguments.back(), true);
    [[fallthrough]];
  case Builtin::ReadsRange:
  case Builtin::WritesRange:
    touchRange(X, First, Model.Does == Builtin::WritesRange);
    return std::nullopt;
  case Builtin::ThrustAlgorithm:
  case Builtin::CubAlgorithm:
    if (const std::optional<Value> Result =
            runAlgorithm(X, Call, Model.Does == Builtin::CubAlgorithm))
      return Result;
    break;
  case Builtin::OnStream:
    if (Call.Arguments.size() != 2 || Call.Result.size() != PointerSize)
      return std::nullopt;
    X.Memory.store(Call.Into, PointerSize, scalarOf(X, Call.Arguments[1]));
    return Value();
  case Builtin::ParsesNumber:
  case Builtin::Scans:
  case Builtin::Extracts:
    return readInput(X, Call, Model.Does);
  case Builtin::ForEach:
    return forEach(X, Call);
  case Builtin::Invoke:
    return Call.Callee->Callback
               ? std::optional(runCallback(X, Call, Call.Arguments))
               : std::nullopt;
  case Builtin::CallOnce:
    return Call.Callee->Callback ? std::optional(callOnce(X, Call))
                                 : std::nullopt;
  case Builtin::StartThread:
    return startThread(X, Call);
  default:
    break;
  }
  return callMember(X, Call, Model.As);
}

} // namespace cudalint::execute
