// Smart pointers, iterators and Thrust's device pointers.

#include "checks/analysis/host/Containers.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::host {

Value Containers::give(const Invocation &Made, Value Address,
                       QualType Element) {
  if (Address.Target)
    Address.Pointee = elementOf(Element);
  const QualType Type = Made.Written->getType();
  if (!Made.Written->isPRValue() || !isAggregate(Type))
    return Address;
  if (classOf(Type->getAsCXXRecordDecl()).Is != Class::None) {
    World.store(Made.Into, PointerSize, Address);
  } else {
    World.escape(Address);
    World.fill(Made.Into, Machine.sizeOf(Type));
  }
  return Made.Into;
}

std::optional<Value> Containers::callFunction(const Invocation &Made) {
  const StringRef Name = plainName(*Made.Callee);
  if (Made.Callee->isInStdNamespace() &&
      (Name == "make_unique" || Name == "make_shared"))
    return make(Made);
  if (Made.Arguments.empty())
    return std::nullopt;
  const Argument &First = Made.Arguments[0];
  const QualType Type = First.Written->getType();
  const bool Casts =
      Name == "raw_pointer_cast" || Name == "device_pointer_cast";
  if (Casts && Type->isPointerType())
    return give(Made, scalar(First), Type->getPointeeType());
  const Class Of = classOf(Type->getAsCXXRecordDecl());
  if (Of.Is != Class::Cursor && Of.Is != Class::Owner)
    return std::nullopt;
  if (Casts)
    return give(Made, held(First.Is), Of.Element);
  return callPointer(Of, Made, First.Is, ArrayRef(Made.Arguments).drop_front());
}

std::optional<Value> Containers::callPointer(const Class &Of,
                                             const Invocation &Made,
                                             const Value &Self,
                                             ArrayRef<Argument> Rest) {
  if (isa<CXXDestructorDecl>(Made.Callee))
    return std::nullopt;
  const QualType Type = Rest.empty() ? QualType() : Rest[0].Written->getType();
  const bool IsWrapper =
      !Rest.empty() && classOf(Type->getAsCXXRecordDecl()).Is != Class::None;
  const OverloadedOperatorKind Operator = Made.Callee->getOverloadedOperator();
  // Of a device reference only the address is modelled; the rest are copies.
  if (Of.Declaration->getName().ends_with("reference"))
    return Operator == OO_Amp
               ? std::optional(give(Made, held(Self), Of.Element))
               : std::nullopt;
  if (isa<CXXConstructorDecl>(Made.Callee)) {
    if (Of.Is != Class::Cursor || Rest.size() != 1 ||
        !(IsWrapper || Type->isPointerType()))
      return std::nullopt;
    World.store(Self, PointerSize,
                IsWrapper ? held(Rest[0].Is) : scalar(Rest[0]));
    return Self;
  }
  auto Moved = [&](const Value &By) {
    return Machine.displace(held(Self), By, Of.Element, *Made.Written);
  };
  if (plainName(*Made.Callee) == "get" || Operator == OO_Arrow ||
      (Operator == OO_Star && Rest.empty()))
    return give(Made, held(Self), Of.Element);
  if (isa<CXXConversionDecl>(Made.Callee) &&
      Made.Callee->getReturnType()->isBooleanType())
    return Value::number(Machine.truth(held(Self)));
  if (Operator == OO_PlusPlus && Rest.empty()) {
    World.store(Self, PointerSize, Moved(Value::number(1)));
    return Self;
  }
  if (Rest.size() != 1)
    return std::nullopt;
  if ((Operator == OO_Subscript || Operator == OO_Plus) &&
      Type->isIntegerType())
    return give(Made, Moved(scalar(Rest[0])), Of.Element);
  if ((Operator == OO_EqualEqual || Operator == OO_ExclaimEqual) &&
      (IsWrapper || Type->isNullPtrType()))
    return Machine.compare(
        Operator == OO_EqualEqual ? BO_EQ : BO_NE, held(Self),
        IsWrapper ? held(Rest[0].Is) : Value::number(0), AST.VoidPtrTy);
  return std::nullopt;
}

/// What an owner does with its pointer when it lets go.
void Containers::dispose(const Class &Of, const Invocation &Made) {
  const Value Pointer = held(Made.This);
  const TemplateArgumentList &Arguments = Of.Declaration->getTemplateArgs();
  const CXXRecordDecl *Deleter =
      Of.Declaration->getName() == "unique_ptr"
          ? Arguments[1].getAsType()->getAsCXXRecordDecl()
          : nullptr;
  if (!Pointer.Target)
    return;
  if (Deleter && Deleter->isInStdNamespace() &&
      plainName(*Deleter) == "default_delete")
    return Machine.deleteObject(Pointer, Of.Element,
                                Arguments[0].getAsType()->isArrayType(),
                                nullptr, Made.location());
  const FunctionDecl *Operator =
      Deleter && Deleter->isEmpty() ? callOperator(*Deleter) : nullptr;
  if (!Operator || Operator->getNumParams() != 1 ||
      !Operator->getParamDecl(0)->getType()->isPointerType() ||
      !Machine.Shared.Known.body(Operator))
    return World.escape(Pointer);
  Invocation Call{nullptr, Operator, Machine.unknown(AST.VoidPtrTy)};
  Call.At = Made.location();
  Call.Arguments.push_back({nullptr, Pointer});
  if (!Machine.tryToEnter(*Machine.Shared.Known.body(Operator), Call))
    World.escape(Pointer);
}

std::optional<Value> Containers::callOwner(const Class &Of,
                                           const Invocation &Made) {
  const StringRef Name = plainName(*Made.Callee);
  const bool Constructs = isa<CXXConstructorDecl>(Made.Callee);
  const Value Null = Value::number(0, Made.location());
  if (Name == "release") {
    const Value Pointer = held(Made.This);
    World.store(Made.This, PointerSize, Null);
    return give(Made, Pointer, Of.Element);
  }
  if (!Constructs && !isa<CXXDestructorDecl>(Made.Callee) && Name != "reset" &&
      Made.Callee->getOverloadedOperator() != OO_Equal)
    return std::nullopt;

  Value Taken = Null;
  if (!Made.Arguments.empty()) {
    const Argument &First = Made.Arguments[0];
    const QualType Type = First.Written->getType();
    if (classOf(Type->getAsCXXRecordDecl()).Is == Class::Owner) {
      Taken = held(First.Is);
      if (First.Written->isXValue())
        World.store(First.Is, PointerSize, Null);
    } else if (Type->isScalarType()) {
      Taken = scalar(First);
    } else {
      return std::nullopt;
    }
    if (Made.Arguments.size() > 1 && Type->isRecordType())
      return std::nullopt;
  }
  // The copies of a shared_ptr are not counted, but with no deleter the last
  // one deletes.
  if (Of.Declaration->getName() != "unique_ptr" && Made.Arguments.size() == 1 &&
      Made.Arguments[0].Written->getType()->isPointerType() && Taken.Target &&
      Taken.Target->Allocator &&
      Taken.Target->Allocator->From == api::Library::Runtime)
    Machine.tell(&Observer::onRelease, {Taken, nullptr, "delete", nullptr,
                                        World.here(Made.location())});
  if (!Constructs)
    dispose(Of, Made);
  World.store(Made.This, PointerSize, Taken);
  return Made.This;
}

Value Containers::make(const Invocation &Made) {
  const Class Of = classOf(Made.Written->getType()->getAsCXXRecordDecl());
  if (Of.Is != Class::Owner)
    return Machine.callUnseen(Made);
  const bool IsArray =
      Of.Declaration->getTemplateArgs()[0].getAsType()->isArrayType();
  const Value Count =
      IsArray && !Made.Arguments.empty() ? scalar(Made.Arguments[0]) : Value();
  const Value Address =
      Machine.allocate(Of.Element, IsArray ? &Count : nullptr, Made.location());
  World.fill(Address, Unbounded);
  World.store(Made.Into, PointerSize, Address);
  const auto *Built = Of.Element->getAsCXXRecordDecl();
  if (!Built || IsArray || !Built->hasDefinition())
    return Made.Into;

  // Overload resolution happened in a body that was not read.
  SmallVector<const CXXConstructorDecl *, 2> Candidates;
  for (const CXXConstructorDecl *Each : Built->ctors())
    if (!Each->isCopyOrMoveConstructor() && !Each->isDeleted() &&
        Each->getMinRequiredArguments() <= Made.Arguments.size() &&
        Each->getNumParams() >= Made.Arguments.size())
      Candidates.push_back(Each);
  const bool MayCopy = Made.Arguments.size() == 1 &&
                       Made.Arguments[0].Written->getType()->isRecordType();
  if (Candidates.size() == 1 && !MayCopy) {
    if (!Candidates[0]->isTrivial())
      Machine.forward(*Candidates[0], Address, Made.Arguments, Made.Written);
  } else {
    Invocation Unknown{nullptr, nullptr, Address, Made.Arguments};
    Machine.callUnseen(Unknown);
  }
  return Made.Into;
}

} // namespace cudalint::host
