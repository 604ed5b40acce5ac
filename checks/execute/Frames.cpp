// A call's operands and locals, and how it begins and ends.

#include "checks/execute/Steps.h"
#include "checks/host/Leaks.h"

namespace cudalint::execute {

bool isOwnVariable(const Executor &X, const Value &Pointer) {
  const Object *Target = Pointer.target();
  return Target && Target->isLocal() && Target->Is == Object::Variable &&
         Target->Created.Within == X.Memory.Stack;
}

static Declaration declarationOf(const Executor &X, uint32_t Index) {
  const ir::Local &Own = X.Top->Function->Locals[Index];
  return {Own.Name, {X.Top->Function.In, Own.Span}, X.type(Own.Type)};
}

static Value undefined(Executor &X, const Declaration &Variable) {
  const Value Bare = X.Make.undefined();
  return X.trace() ? Bare : X.Memory.with(Bare, [&](Provenance &New) {
    New.Origin = {Variable.At, X.Memory.Stack};
  });
}

/// A local has one object, whose life begins anew in each round of a loop.
static Value addressOfLocal(Executor &X, uint32_t Index, bool Renews = false) {
  Value &Address = X.Top->Addresses[Index];
  const Object *Own = Address.target();
  if (Address && !Renews && (!Own || X.Memory.exists(*Own)))
    return Address;
  const Declaration Named = declarationOf(X, Index);
  const bool IsTemporary =
      X.Top->Function->Locals[Index].Kind == ir::LocalKind::Temporary;
  const Value Fill =
      IsTemporary ? X.Memory.lost("it is a temporary that nothing has set")
                  : undefined(X, Named);
  if (Own) {
    X.Memory.renew(*Own, Fill);
    return Address;
  }
  Object &Storage = X.Memory.create(
      IsTemporary ? Object::Temporary : Object::Variable, X.stackSpace(), Fill);
  Storage.Created.At = Named.At;
  Storage.Named = Named;
  if (const int64_t Size = Named.Type.size();
      Size > 0 && (X.Device || !IsTemporary))
    Storage.Size = X.Make.constant(Size);
  Storage.SizeIsTyped = true;
  return Address =
             X.Memory.with(X.Memory.pointer(Storage), [&](Provenance &New) {
               New.Pointee = Named.Type.element();
             });
}

Value hold(Executor &X, const Value &Held, int64_t Size) {
  Object &Storage =
      X.Memory.create(Object::Temporary, X.stackSpace(), X.Make.undefined());
  Storage.Size = X.Make.constant(Size);
  const Value Address = X.Memory.pointer(Storage);
  if (Held)
    X.Memory.store(Address, Size, Held);
  return Address;
}

/// Only literals that a small fraction holds exactly matter for sizes.
static const Term *realConstant(Executor &X, uint64_t Bits) {
  constexpr double Largest = 1e15;
  const auto Exact = llvm::bit_cast<double>(Bits);
  for (const int64_t Denominator : {1, 1024})
    if (const double Scaled = Exact * Denominator;
        !X.Device && std::abs(Scaled) < Largest &&
        Scaled == static_cast<int64_t>(Scaled))
      return X.Make.ratio(X.Make.constant(static_cast<int64_t>(Scaled)),
                          X.Make.constant(Denominator));
  return X.Device ? X.Make.apply(Bits)
                  : X.Memory.lost("it is a floating-point number");
}

static Value constantOf(Executor &X, const ir::Operand &Each) {
  const ir::Module &M = *X.Top->Function.In;
  const ir::Constant &Known = M.Constants[Each.Index];
  if (Known.Kind == ir::ConstantKind::Data)
    return addressOf(X, Known);
  const Value Bare =
      Known.Kind == ir::ConstantKind::Float
          ? realConstant(X, Known.Bits)
          : X.Make.constant(M[Each.Type].IsSigned ? Number(int64_t(Known.Bits))
                                                  : Number(Known.Bits));
  if (X.trace())
    return Bare;
  return X.Memory.with(Bare, [&](Provenance &New) {
    New.Origin = {Each.Span ? Location{&M, Each.Span} : X.Memory.At,
                  X.Memory.Stack};
    if (Known.Measured) {
      New.Measure = X.Memory.keep(Sizeof{New.Origin,
                                         {M, Known.Measured},
                                         Known.Text,
                                         Known.MeasuresExpression});
      New.SizeofPower = Known.Bits > 1;
    }
  });
}

Value valueOf(Executor &X, const ir::Operand &Each) {
  const ir::Module &M = *X.Top->Function.In;
  switch (Each.Kind) {
  case ir::OperandKind::None:
    return {};
  case ir::OperandKind::Instruction: {
    // An error path may come into a loop behind the instruction.
    const Value &Known = X.Top->Registers[Each.Index];
    return Known ? Known : X.Memory.typed({}, X.type(Each.Type));
  }
  case ir::OperandKind::Constant:
    return constantOf(X, Each);
  case ir::OperandKind::Local:
    return addressOfLocal(X, Each.Index);
  case ir::OperandKind::Global:
    return addressOf(X, link::GlobalRef{&M, &M.Globals[Each.Index]}, X.Device);
  case ir::OperandKind::Function:
    return addressOf(X, FunctionRef{&M, &M.Functions[Each.Index]});
  }
  llvm_unreachable("every kind is handled");
}

static bool liesInMemory(const Executor &X, uint32_t Index) {
  const ir::Local &Own = X.Top->Function->Locals[Index];
  return Own.IsAddressTaken || X.type(Own.Type).isAggregate();
}

void beginLocal(Executor &X, const Instruction &I) {
  const uint32_t Index = I.Operands[0].Index;
  if (liesInMemory(X, Index))
    addressOfLocal(X, Index, /*Renews=*/true);
  else
    X.Now.Locals.change(Index, [] { return Value(); }) =
        undefined(X, declarationOf(X, Index));
}

/// A leak is reported where the last variable that pointed there ends.
static void noteHolder(Executor &X, uint32_t Index,
                       llvm::ArrayRef<Value> Held) {
  const ir::Local &Own = X.Top->Function->Locals[Index];
  const Holder Ending{&Own, X.Memory.Stack, X.Memory.tick()};
  for (const Value &Whole : Held)
    forEachArm(Whole, [&](const Value &Each) {
      if (!Each.target() || !Each.target()->Allocator)
        return;
      Holder &Last = Each.target()->LastHolder;
      const bool IsOutlived =
          Last.Variable &&
          (Each->Mapped || (Own.Kind == ir::LocalKind::Temporary &&
                            Last.Within == Ending.Within));
      if (!IsOutlived)
        Last = Ending;
    });
}

void endLocal(Executor &X, uint32_t Index) {
  const bool TracksHolders =
      !X.Device && !X.Failed && !X.Memory.Resources.empty();
  if (const Value *Held = X.Now.Locals.find(Index)) {
    if (TracksHolders)
      noteHolder(X, Index, *Held);
    return X.Now.Locals.erase(Index);
  }
  const Value &Address = X.Top->Addresses[Index];
  const Object *Own = Address.target();
  // An aggregate parameter and the result are the caller's.
  if (!Own || Own->Created.Within != X.Top->Site ||
      Own->Named.key() != X.Top->Function->Locals[Index].Name.data() ||
      !X.Memory.exists(*Own))
    return;
  if (TracksHolders)
    noteHolder(X, Index, X.Memory.valuesAt(Address));
  X.Memory.destroy(*Own);
}

static void findDepartures(Executor &X, const Instruction &I,
                           const Value &Result) {
  const Frame &Own = *X.Top;
  llvm::SmallVector<Value, 4> Leaving;
  forEachArm(Result, [&](const Value &Each) { Leaving.push_back(Each); });
  for (const auto [Local, Address] :
       llvm::zip(Own.Function->Locals, Own.Addresses))
    if (Local.Kind == ir::LocalKind::Result)
      Leaving.append(X.Memory.valuesAt(Address));
  const Location At = I.Operands.empty() || !I.Operands[0].Span
                          ? X.Memory.At
                          : Location(X.written(I.Operands[0]));
  for (const Value &Each : Leaving)
    if (isOwnVariable(X, Each))
      X.Memory.tell(&host::Observer::onDeparture, {{At, X.Memory.Stack}, Each});
  for (const auto &[Address, Stored] : Own.Lent)
    forEachArm(X.Memory.read(Address, PointerSize), [&](const Value &Kept) {
      if (isOwnVariable(X, Kept))
        X.Memory.tell(&host::Observer::onDeparture, {Stored, Kept});
    });
}

static bool hasLostCondition(const Path *Taken) {
  for (; Taken; Taken = Taken->Parent)
    if (Taken->Condition->has(Lost))
      return true;
  return false;
}

void returnFrom(Executor &X, const Instruction &I) {
  Frame &Own = *X.Top;
  const Value Result = I.Operands.empty() ? Value() : valueOf(X, I.Operands[0]);
  const bool IsWritten = I.Flags & Instruction::Explicit;
  if (X.Device) {
    findDepartures(X, I, Result);
    if (IsWritten && I.Span)
      Paths::noteReturn(X.Now.Taken, (*Own.Function.In)[I.Span].Offset + 1,
                        Own.Entry);
  }
  const uint32_t Count = Own.Function->Locals.size();
  for (uint32_t Index = Count; Index-- > 0;)
    if (Own.Addresses[Index] || !(X.Device || X.Memory.Resources.empty()))
      endLocal(X, Index);
  X.Now.Locals = {};
  if (Result)
    X.Now.Locals.change(Count, [&] { return Result; });
  // Once the paths have joined, a release on one hides its absence on another.
  if (IsWritten && X.FindsLeaks && !Own.Caller && !X.Failed &&
      X.type(Own.Function->Result).is(ir::TypeKind::Void) &&
      !hasLostCondition(X.Now.Taken))
    host::findLeaks(X.Memory, {}, /*RunsOnce=*/false);
  Own.Returned.push_back(std::exchange(X.Now, State()));
}

Value leave(Executor &X, Frame &Callee) {
  joinAll(X, Callee.Returned);
  const Value *Returned = X.Now.Locals.find(Callee.Function->Locals.size());
  const Value Result = Returned ? *Returned : Value();
  X.Now.Locals = Callee.CallerLocals;
  return Result;
}

static void bindParameters(Executor &X, const Invocation &Call) {
  Frame &Own = *X.Top;
  for (const auto [Index, Local] : llvm::enumerate(Own.Function->Locals)) {
    const TypeRef Type = X.type(Local.Type);
    if (Local.Kind == ir::LocalKind::Result)
      Own.Addresses[Index] = X.Memory.asPointer(Call.Into);
    if (Index >= Own.Function->ParameterCount)
      continue;
    Value Given =
        Index < Call.Arguments.size() ? Call.Arguments[Index].Is : Value();
    if (!Given)
      Given = X.Memory.lost("the call gives no such argument");
    if (Type.isAggregate())
      Own.Addresses[Index] = X.Memory.asPointer(X.Memory.resolve(Given));
    else if (Local.IsAddressTaken)
      X.Memory.store(addressOfLocal(X, Index), Type.size(), Given);
    else
      X.Now.Locals.change(Index, [&] { return Given; });
    if (const Object *Copy = Own.Addresses[Index].target();
        Copy && !Type.isReference())
      Copy->Parameter = declarationOf(X, Index);
  }
  for (const Argument &Extra : llvm::drop_begin(
           Call.Arguments, std::min<size_t>(Call.Arguments.size(),
                                            Own.Function->ParameterCount)))
    X.Memory.escape(Extra.Is);
}

Value enter(Executor &X, FunctionRef Body, const Invocation &Call) {
  if (!X.Now.isReachable())
    return {};
  const CallSite *Outer = X.Memory.Stack;
  Frame Callee{Body,
               &X.Known.shape(Body),
               X.Memory.keep(CallSite{Outer ? X.Memory.At : Location(), Body,
                                      Outer, Outer ? Outer->Depth + 1 : 0}),
               X.Now.Taken,
               X.Top,
               X.Top ? X.Top->Current : nullptr,
               Call.ByLibrary,
               std::exchange(X.Now.Locals, {})};
  Callee.Registers.resize(Body->Instructions.size());
  Callee.Addresses.resize(Body->Locals.size());
  Callee.Reached =
      &X.Shared.Blocks.try_emplace(Body.Is, Body, Body->Blocks.size())
           .first->second.second;
  const llvm::SaveAndRestore Top(X.Top, &Callee);
  const llvm::SaveAndRestore Stack(X.Memory.Stack, Callee.Site);
  if (const Object *Self =
          Call.Arguments.empty() ? nullptr : Call.Arguments[0].Is.target();
      Self && Body->Kind == ir::FunctionKind::Method &&
      (Self->Is != Object::Foreign ||
       llvm::any_of(X.Memory.valuesAt(Call.Arguments[0].Is),
                    [](const Value &Each) {
                      return Each.target() && Each.target()->Fresh;
                    })))
    X.Shared.OnKnownObjects.insert(Body.Is);
  bindParameters(X, Call);
  Scope Whole;
  deposit(X, Whole, 0, std::exchange(X.Now, State()));
  runScope(X, Whole);
  const Value Result = leave(X, Callee);
  if (!X.Device && !X.Failed && !X.Memory.Resources.empty() &&
      X.Now.isReachable())
    X.Memory.forEachReachable(
        Result ? Result : Call.Into,
        [&](const Value &Each) { Each.target()->ReturnedBy = Callee.Site; });
  return Result;
}

} // namespace cudalint::execute
