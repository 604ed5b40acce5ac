// Smart pointers, iterators and Thrust's device pointers.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using api::Member;

static Value held(Executor &X, const Value &Wrapper) {
  return X.Memory.asPointer(X.Memory.load(Wrapper, PointerSize));
}

Value give(Executor &X, const Invocation &Call, const Value &Address,
           TypeRef Element) {
  const Value Typed = X.Memory.with(Address, [&](Provenance &New) {
    if (Element.element())
      New.Pointee = Element.element();
  });
  if (!Call.Result.isAggregate())
    return Typed;
  if (api::classOf(Call.Result).Is == api::Class::None) {
    X.Memory.escape(Address);
    return unknownResult(
        X, Call, X.Memory.lost("it is an iterator that is not modelled"));
  }
  X.Memory.store(Call.Into, PointerSize, Typed);
  return {};
}

static ir::FunctionId callOperator(TypeRef Class) {
  ir::FunctionId Found;
  if (!Class.isRecord())
    return {};
  for (const ir::FunctionId Id : Class->Methods)
    if (const ir::Function &Each = Class.module()[Id];
        Each.Kind == ir::FunctionKind::Method && Each.ParameterCount == 2 &&
        TypeRef(Class.module(), Each.Locals[1].Type).isPointer() &&
        !TypeRef(Class.module(), Each.Locals[1].Type).isReference() &&
        std::exchange(Found, Id))
      return {};
  return Found;
}

static void dispose(Executor &X, const Value &Owned, const Ownership &How) {
  const Value Pointer = X.Memory.resolve(Owned);
  if (!Pointer.target())
    return;
  if (!How.Deleter || api::isDefaultDeleter(How.Deleter))
    return deleteObject(X, Pointer, How.Element, How.IsArray);
  // A deleter with a state of its own is not kept.
  if (const ir::FunctionId Operator = callOperator(How.Deleter);
      Operator && How.Deleter->Fields.empty())
    invoke(X, How.Deleter.module(), Operator,
           {X.Memory.asPointer({}), Pointer});
  else
    X.Memory.escape(Pointer);
}

/// A shared_ptr's second word leads to the count of its copies.
static void share(Executor &X, const Value &Self, const Ownership &How) {
  const Value Count = hold(X, X.Memory.number(1), PointerSize);
  X.Owners[Count.target()] = How;
  X.Memory.store(X.Memory.plus(Self, PointerSize), PointerSize, Count);
}

/// The count afterwards, if it is known.
static std::optional<int64_t> count(Executor &X, const Value &Owner,
                                    int Change) {
  const Value Count =
      X.Memory.resolve(X.Memory.read(Owner, PointerSize, PointerSize));
  const std::optional<int64_t> Before =
      X.Owners.contains(Count.target())
          ? X.Memory.read(Count, PointerSize).constant()
          : std::nullopt;
  if (!Before)
    return std::nullopt;
  X.Memory.store(Count, PointerSize, X.Memory.number(*Before + Change));
  return *Before + Change;
}

static void letGo(Executor &X, const api::Class &Of, const Value &Self) {
  const Value Pointer = held(X, Self);
  if (Of.Is == api::Class::UniqueOwner)
    return dispose(
        X, Pointer,
        {Of.Element, Of.Type.argument(1), Of.Type.argument(0).isArray()});
  const std::optional<int64_t> Left = count(X, Self, -1);
  if (Left == 0)
    dispose(X, Pointer,
            X.Owners.lookup(
                X.Memory.resolve(X.Memory.read(Self, PointerSize, PointerSize))
                    .target()));
  else if (!Left)
    X.Memory.forEachReachable(
        Pointer, [&](const Value &Each) { X.Memory.markEscaped(Each); });
}

static std::optional<Value> changeOwner(Executor &X, const api::Class &Of,
                                        const Invocation &Call, Member As) {
  host::World &Memory = X.Memory;
  const Value Self = Call.Arguments[0].Is,
              Null = Memory.madeHere(Memory.number(0));
  const auto Rest = llvm::ArrayRef(Call.Arguments).drop_front();
  const bool Shares = Of.Is == api::Class::SharedOwner;
  const api::Class From =
      Rest.empty() ? api::Class()
      : Rest[0].Type.isReference() || Rest[0].Type.isAggregate()
          ? api::classOf(classOf(Rest[0]))
          : api::Class();
  const bool TakesPointer =
      !Rest.empty() && Rest[0].Type.isPointer() && !Rest[0].Type.isReference();
  if (!Rest.empty() && !TakesPointer && (From.Is != Of.Is || Rest.size() > 1))
    return std::nullopt;

  Value Taken = Null, Count = Null;
  if (TakesPointer)
    Taken = Memory.with(Rest[0].Is, [&](Provenance &New) {
      New.Adopted = Memory.keep(Memory.here());
    });
  if (From.isOwner()) {

    Taken = held(X, Rest[0].Is);
    if (Shares)
      Count = Memory.read(Rest[0].Is, PointerSize, PointerSize);
    if (Rest[0].Type->PointsToConst)
      count(X, Rest[0].Is, 1);
    else
      Memory.fill(Rest[0].Is, (1 + Shares) * PointerSize, Null);
  }
  if (As != Member::Construct)
    letGo(X, Of, Self);
  if (!X.Now.isReachable() || As == Member::Destroy)
    return Value();
  Memory.store(Self, PointerSize, Taken);
  if (!Shares)
    return Self;
  Memory.store(Memory.plus(Self, PointerSize), PointerSize, Count);
  if (!TakesPointer || !Taken.target())
    return Self;
  // With no deleter the last copy deletes, wherever that may be.
  if (const api::Function *Allocator = Taken.target()->Allocator;
      Rest.size() == 1 && Allocator) {
    if (Allocator->From == api::Library::Runtime)
      Memory.tell(&host::Observer::onRelease,
                  {Taken, {}, "delete", nullptr, Memory.here()});
    return Self;
  }
  share(X, Self,
        {Rest[0].Type.pointee(), Rest.size() > 1 ? Rest[1].Type : TypeRef(),
         Of.Type.argument(0).isArray()});
  return Self;
}

std::optional<Value> callPointer(Executor &X, const api::Class &Of,
                                 const Invocation &Call) {
  const Member As = X.Known.model(Call.Callee).As;
  const Value Self = Call.Arguments[0].Is;
  const auto Rest = llvm::ArrayRef(Call.Arguments).drop_front();
  // Of a device reference only the address is modelled; the rest are copies.
  if (Of.Is == api::Class::DeviceReference)
    return As == Member::AddressOf
               ? std::optional(give(X, Call, held(X, Self), Of.Element))
               : std::nullopt;
  const bool Changes = As == Member::Construct || As == Member::Destroy ||
                       As == Member::Reset || As == Member::Assign;
  if (Of.isOwner() && Changes)
    return changeOwner(X, Of, Call, As);

  const bool TakesWrapper =
      Rest.size() == 1 &&
      api::classOf(classOf(Rest[0])).Is != api::Class::None &&
      (Rest[0].Type.isReference() || Rest[0].Type.isAggregate());
  const auto Other = [&] {
    return TakesWrapper ? held(X, Rest[0].Is) : scalarOf(X, Rest[0]);
  };
  const TypeRef Given = Rest.size() != 1             ? TypeRef()
                        : Rest[0].Type.isReference() ? Rest[0].Type.pointee()
                                                     : Rest[0].Type;
  if ((As == Member::Construct || As == Member::Assign) &&
      (TakesWrapper || Given.isPointer())) {
    X.Memory.store(Self, PointerSize, Other());
    return Self;
  }
  if (As == Member::Get || (As == Member::Dereference && Rest.empty()))
    return give(X, Call, held(X, Self), Of.Element);
  if (As == Member::IsSet)
    return compare(X, ir::Operator::Ne, held(X, Self), X.Memory.number(0));
  if (As == Member::Release) {
    const Value Pointer = held(X, Self);
    X.Memory.store(Self, PointerSize, X.Memory.madeHere(X.Memory.number(0)));
    return give(X, Call, Pointer, Of.Element);
  }
  if (As == Member::Increment && Rest.empty()) {
    X.Memory.store(Self, PointerSize,
                   displace(X, held(X, Self), X.Memory.number(1), Of.Element));
    return Self;
  }
  if ((As == Member::At || As == Member::Add) && Given.isInteger())
    return give(X, Call, displace(X, held(X, Self), Other(), Of.Element),
                Of.Element);
  if ((As == Member::Equal || As == Member::Unequal) &&
      (TakesWrapper || Given.isPointer()))
    return compare(X, As == Member::Equal ? ir::Operator::Eq : ir::Operator::Ne,
                   held(X, Self), Other());
  return std::nullopt;
}

Value makeOwner(Executor &X, const Invocation &Call) {
  const api::Class Of = api::classOf(Call.Result);
  if (!Of.isOwner())
    return callUnseen(X, Call);
  const bool IsArray = Of.Type.argument(0).isArray();
  const Value Count = !IsArray                 ? X.Memory.number(1)
                      : Call.Arguments.empty() ? Value()
                                               : Call.Arguments[0].Is;
  const Value Bytes = X.Memory.with(
      Count.isNumber()
          ? X.Make.multiply(Count.Is, X.Make.constant(Of.Element.size()))
          : nullptr,
      [&](Provenance &New) { New.SizeofPower = Of.Element.size() > 1; });
  const Value Address =
      X.Memory.with(allocate(X, Bytes, IsArray), [&](Provenance &New) {
        New.Pointee = Of.Element.element();
      });
  llvm::SmallVector<Value> Arguments{Address};
  for (const Argument &Each : Call.Arguments)
    Arguments.push_back(Each.Is);
  if (Call.Callee->Callback && !IsArray) {
    invoke(X, *Call.Callee.In, Call.Callee->Callback, Arguments);
  } else {
    for (const Value &Each : llvm::drop_begin(Arguments))
      X.Memory.escape(Each, false);
    X.Memory.fill(Address, Unbounded,
                  X.Memory.unseen("its first value is not followed"));
  }
  if (!X.Now.isReachable())
    return {};
  X.Memory.store(Call.Into, PointerSize, Address);
  if (Of.Is == api::Class::SharedOwner)
    share(X, Call.Into, {Of.Element, {}, IsArray});
  return {};
}

} // namespace cudalint::execute
