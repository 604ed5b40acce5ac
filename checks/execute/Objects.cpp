// The language's runtime: virtual calls, casts, new and delete.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

/// The virtual table of the object at an address, or none.
static link::GlobalRef tableAt(Executor &X, const Value &Address) {
  const Object *Table =
      X.Memory.resolve(X.Memory.read(Address, PointerSize)).target();
  const bool IsOwnSides =
      Table && Table->In == (X.Device ? Space::Device : Space::Host);
  return IsOwnSides && Table->Global && Table->Global->IsVirtualTable
             ? Table->Global
             : link::GlobalRef();
}

bool dispatch(Executor &X, Invocation &Call) {
  Value &Self = Call.Arguments[0].Is;
  Self = X.Memory.resolve(Self);
  if (const link::GlobalRef Table = tableAt(X, Self))
    for (const ir::VirtualSlot &Each : Table->Slots)
      if (Each.Target &&
          (*Table.In)[Each.Target].Signature == Call.Callee->Signature) {
        Call.Callee = {Table.In, &(*Table.In)[Each.Target]};
        Self = X.Memory.with(X.Memory.plus(Self, Each.Adjustment),
                             [](Provenance &New) {
                               New.Low = 0;
                               New.High = Unbounded;
                             });
        return true;
      }
  return false;
}

static std::optional<int64_t> offsetOfBase(TypeRef Class, TypeRef Wanted) {
  if (Class == Wanted)
    return 0;
  for (const ir::FieldKind Kind :
       {ir::FieldKind::VirtualBase, ir::FieldKind::Base})
    for (const ir::Field &Each : Class->Fields)
      if (const std::optional<int64_t> Inner =
              Each.Kind == Kind ? offsetOfBase(Class.of(Each), Wanted)
                                : std::nullopt)
        return Each.Offset + *Inner;
  return std::nullopt;
}

/// The part of the complete object that has the class; for none, the whole.
static Value partOf(Executor &X, const Value &Address, TypeRef Wanted) {
  const link::GlobalRef Table = tableAt(X, Address);
  if (Address.isNull())
    return Address;
  if (!Table) {
    X.Memory.loseSightOf(Address);
    return X.Memory.asPointer(X.Memory.lost("the object's class is not known"));
  }
  const std::optional<int64_t> Offset =
      Wanted ? offsetOfBase({*Table.In, Table->Type}, Wanted) : 0;
  return Offset
             ? X.Memory.plus(Address, *Offset - int64_t(Table->SubobjectOffset))
             : X.Memory.number(0);
}

Value allocate(Executor &X, const Value &Bytes, bool IsArray) {
  Object &Block = X.Memory.create(IsArray ? Object::NewArray : Object::New,
                                  X.Device ? Space::Device : Space::Host,
                                  X.Memory.madeHere(X.Make.undefined()));
  Block.Size = Bytes.isNumber() ? Bytes.Is : nullptr;
  Block.SizeIsTyped = Bytes->SizeofPower > 0;
  return X.Memory.pointer(Block);
}

void destroy(Executor &X, const Value &Address, TypeRef Type) {
  if (Type.isArray() && Type->Count <= limits::Elements) {
    for (int64_t Index = Type->Count; Index-- > 0;)
      destroy(X, X.Memory.plus(Address, Index * Type.pointee().size()),
              Type.pointee());
  } else if (Type.isRecord() && Type->Destructor) {
    const ir::Module &M = Type.module();
    Invocation Call{{&M, &M[Type->Destructor]}, {{{}, Address}}};
    Call.Arguments[0].Type = {M, Call.Callee->Locals[0].Type};
    if (Call.Callee->Signature && !dispatch(X, Call))
      Call.Callee = {};
    if (X.Now.isReachable())
      invoke(X, Call);
  } else if (Type.element() && Type.element()->NeedsDestruction) {
    X.Memory.escape(Address);
  }
}

void deleteObject(Executor &X, const Value &Pointer, TypeRef Type,
                  bool IsArray) {
  if (!Pointer.target())
    return;
  const bool IsVirtual =
      Type->Destructor && Type.module()[Type->Destructor].Signature;
  const Value Whole = IsVirtual ? partOf(X, Pointer, {}) : Pointer;
  if (!IsArray)
    destroy(X, Pointer, Type);
  else if (Type->NeedsDestruction)
    X.Memory.escape(Pointer);
  // A class with its own operator new decides how its memory is released.
  const Object &Block = *Pointer.target();
  if (Type.isRecord() && Block.Allocator && Block.Created.Within &&
      Block.Created.Within->Callee->Owner)
    X.Memory.escape(Pointer);
  else if (X.Now.isReachable())
    X.Memory.release({Whole, {}, IsArray ? "delete[]" : "delete"});
}

Value callIntrinsic(Executor &X, const Invocation &Call) {
  const Value First = Call.Arguments.empty() ? Value() : Call.Arguments[0].Is;
  switch (Call.Callee->Service) {
  case ir::Intrinsic::NewException:
    return X.Memory.typed(X.Memory.pointer(X.Memory.create(
                              Object::Temporary, X.stackSpace(),
                              X.Memory.lost("it is a part of an exception"))),
                          Call.Result);
  case ir::Intrinsic::Rethrow:
    unwind(X, X.Top->Current->Targets[1]);
    break;
  case ir::Intrinsic::DynamicCast:
  case ir::Intrinsic::VirtualBase:
    return partOf(X, First, Call.Result.pointee().element());
  case ir::Intrinsic::ArrayLength:
    if (const int64_t Size = Call.Arguments[0].Type.pointee().size();
        First.target() && First.target()->size() && Size > 0)
      return quotient(X, First.target()->size(), X.Make.constant(Size));
    return X.Memory.typed(X.Memory.lost("the array's length is not known"),
                          Call.Result);
  case ir::Intrinsic::BeginRegion:
  case ir::Intrinsic::EndRegion:
    // One thread stands for many, each with its own device and in any order.
    if (!X.Device) {
      X.Memory.forgetDevice();
      X.Now.Queued.finishAll();
    }
    break;
    // The runtime may be gone by the time that static objects are destroyed.
  case ir::Intrinsic::DestroyAtExit:
  case ir::Intrinsic::EndCatch:
  case ir::Intrinsic::None:
    break;
  }
  return {};
}

} // namespace cudalint::execute
