// Vectors, arrays and initialiser lists.

#include "checks/analysis/host/Containers.h"
#include "checks/analysis/host/Runtime.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint::host {

static Space spaceOfAllocator(const TemplateArgument &Allocator) {
  const auto *Record = Allocator.getKind() == TemplateArgument::Type
                           ? Allocator.getAsType()->getAsCXXRecordDecl()
                           : nullptr;
  if (Record && Record->isInStdNamespace() && plainName(*Record) == "allocator")
    return Space::Host;
  return Record && outerNamespace(*Record) == "thrust" &&
                 plainName(*Record) == "device_allocator"
             ? Space::Device
             : Space::Unknown;
}

Containers::Class Containers::classOf(const CXXRecordDecl *Record) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Record);
  if (!Instance || Instance->getTemplateArgs().size() == 0 ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  const StringRef Scope = outerNamespace(*Instance);
  if (Scope != "std" && Scope != "thrust" && Scope != "__gnu_cxx")
    return {};
  const TemplateArgumentList &Arguments = Instance->getTemplateArgs();
  Class Found{
      llvm::StringSwitch<Class::Family>(Instance->getName())
          .Cases({"vector", "host_vector", "device_vector", "vector_base"},
                 Class::Vector)
          .Case("array", Class::Array)
          .Case("initializer_list", Class::List)
          .Cases({"unique_ptr", "shared_ptr", "__shared_ptr",
                  "__shared_ptr_access"},
                 Class::Owner)
          .Cases({"__normal_iterator", "device_ptr", "pointer",
                  "device_reference", "reference"},
                 Class::Cursor)
          .Default(Class::None),
      Instance, Arguments[0].getAsType()};
  if (Instance->getName() == "__normal_iterator")
    Found.Element = Found.Element->getPointeeType();
  else if (Found.Is == Class::Owner && Found.Element->isArrayType())
    Found.Element = Found.Element->getAsArrayTypeUnsafe()->getElementType();
  if (Found.Element.isNull() ||
      (Found.Is == Class::Vector && Found.Element->isBooleanType() &&
       Scope == "std"))
    return {};
  if (Found.Is == Class::Vector && Arguments.size() > 1)
    Found.In = spaceOfAllocator(Arguments[1]);
  return Found;
}

std::optional<Value> Containers::call(const Invocation &Made) {
  runAlgorithm(Made);
  const auto *Method = dyn_cast<CXXMethodDecl>(Made.Callee);
  if (!Method)
    return callFunction(Made);
  const Class Of = classOf(Method->getParent());
  switch (Of.Is) {
  case Class::None:
    return std::nullopt;
  case Class::Owner:
    if (std::optional<Value> Result = callOwner(Of, Made))
      return Result;
    [[fallthrough]];
  case Class::Cursor:
    return callPointer(Of, Made, Made.This, Made.Arguments);
  default:
    return callSequence(Of, Made);
  }
}

void Containers::initialiseList(const Value &Into, const Expr &Array) {
  const Value First = Machine.evaluate(&Array);
  const ConstantArrayType *Type = AST.getAsConstantArrayType(Array.getType());
  World.store(Into, PointerSize, First);
  World.store(Into.plus(PointerSize), PointerSize,
              Type ? Value::number(Type->getZExtSize()) : Value());
}

Value Containers::elements(const Class &Of, const Value &Sequence) {
  if (Of.Is == Class::Array)
    return Sequence;
  return Machine.typed(World.load(Sequence, PointerSize), AST.VoidPtrTy, Of.In);
}

Value Containers::length(const Class &Of, const Value &Sequence) {
  const TemplateArgumentList &Arguments = Of.Declaration->getTemplateArgs();
  Value Count =
      Of.Is == Class::Array
          ? Value::number(Arguments[1].getAsIntegral().getExtValue())
          : Machine.peek(Sequence.plus(PointerSize), AST.getSizeType());
  Count.CountOf = elementOf(Of.Element);
  return Count;
}

std::optional<Value> Containers::callSequence(const Class &Of,
                                              const Invocation &Made) {
  const StringRef Name = plainName(*Made.Callee);
  auto At = [&](const Value &Index) {
    return give(Made,
                Machine.displace(elements(Of, Made.This), Index, Of.Element,
                                 *Made.Written),
                Of.Element);
  };
  // Thrust's iterators are not modelled.
  const bool Iterates = outerNamespace(*Of.Declaration) == "std";
  if (Name == "size")
    return length(Of, Made.This);
  if (Name == "empty")
    return Value::number(Integer::isZero(length(Of, Made.This).Amount));
  if (Name == "data" || Name == "front" ||
      (Iterates && (Name == "begin" || Name == "cbegin")))
    return At(Value::number(0));
  if (Name == "back" || (Iterates && (Name == "end" || Name == "cend")))
    return At(Value::number(length(Of, Made.This).Amount - (Name == "back")));
  if (Name == "at" || Made.Callee->getOverloadedOperator() == OO_Subscript)
    return At(Made.Arguments[0].Is);
  if (Of.Is != Class::Vector)
    return std::nullopt;
  if (Of.In != Space::Host)
    World.Now.Queued.finishAll();
  if (Name == "begin" || Name == "end" || Name == "cbegin" || Name == "cend") {
    World.escape(elements(Of, Made.This));
    World.fill(Made.Into, Machine.sizeOf(Made.Written->getType()));
    return Made.Into;
  }
  return changeVector(Of, Made);
}

Value Containers::resize(const Class &Of, const Invocation &Made,
                         const Value &Length) {
  Object &Block = World.create(Object::Elements, Of.In, Made.location());
  const int64_t Size = Machine.sizeOf(Of.Element);
  if (Length.isNumber())
    Block.Size = Length.Amount * Size;
  Block.SizeIsTyped = Size > 1;
  Block.Device = World.Now.Device;
  World.store(Made.This, PointerSize, Value::pointer(Block));
  World.store(Made.This.plus(PointerSize), PointerSize,
              Length.isNumber() ? Value::number(Length.Amount) : Value());
  return Value::pointer(Block);
}

/// Construction and assignment.
void Containers::fillVector(const Class &Of, const Invocation &Made) {
  if (Made.Arguments.empty()) {
    resize(Of, Made, Value::number(0));
    return;
  }
  const Argument &First = Made.Arguments[0];
  const QualType Type = First.Written->getType();
  const Class From = classOf(Type->getAsCXXRecordDecl());
  if (Type->isIntegerType()) {
    resize(Of, Made, scalar(First));
    return;
  }
  // A copy out of one of Thrust's containers or ranges waits for the device.
  if (const auto *Source = Type->getAsCXXRecordDecl();
      Source && outerNamespace(*Source) == "thrust" && From.In != Space::Host)
    World.Now.Queued.finishAll();
  if (From.Is != Class::Vector && From.Is != Class::List) {
    if (Type->isPointerType() && Of.In == Space::Host)
      Machine.touch(scalar(First), std::nullopt, false, First.Written);
    for (const Argument &Each : Made.Arguments)
      World.escape(Each.Is, false);
    resize(Of, Made, Value());
    return;
  }
  const Value Source = elements(From, First.Is), Count = length(From, First.Is);
  if (First.Written->isXValue() && From.Declaration == Of.Declaration) {
    World.copy(Made.This, First.Is, 2 * PointerSize);
    World.fill(First.Is, 2 * PointerSize);
    return;
  }
  const Value Block = resize(Of, Made, Count);
  if (Count.constant() && !Of.Element.isDestructedType() &&
      AST.hasSameUnqualifiedType(Of.Element, From.Element))
    World.copy(Block, Source, *Count.constant() * Machine.sizeOf(Of.Element));
  else
    World.escape(Source, false);
}

std::optional<Value> Containers::changeVector(const Class &Of,
                                              const Invocation &Made) {
  const StringRef Name = plainName(*Made.Callee);
  if (isa<CXXConstructorDecl>(Made.Callee) ||
      Made.Callee->getOverloadedOperator() == OO_Equal) {
    if (!isa<CXXConstructorDecl>(Made.Callee))
      World.escape(elements(Of, Made.This));
    fillVector(Of, Made);
    return Made.This;
  }
  const Value Old = elements(Of, Made.This), Count = length(Of, Made.This);
  if (isa<CXXDestructorDecl>(Made.Callee)) {
    if (Of.Element.isDestructedType())
      World.escape(Old);
    for (const Value &Each : World.valuesAt(Old))
      if (Each.Target)
        Each.Target->LastHolder = Made.This.Target;
    if (Of.In == Space::Device && Old.Target && Old.Target->Fresh) {
      Status &Freed = World.change(*Old.Target);
      Freed.Is = Status::Released;
      Freed.Ended = World.here(Made.location());
    }
    return Value();
  }
  if (Name == "resize" || Name == "assign") {
    World.escape(Old, false);
    const Argument &First = Made.Arguments[0];
    const Value Block = resize(
        Of, Made,
        First.Written->getType()->isIntegerType() ? scalar(First) : Value());
    // A vector that shrinks keeps its capacity.
    Block.Target->Resized =
        !Count.isNull() || !Old.Target || Old.Target->Resized;
    return Value();
  }

  auto SetLength = [&](const Integer &Length) {
    if (Old.Target)
      Old.Target->Resized = true;
    World.store(Made.This.plus(PointerSize), PointerSize,
                Value::number(Length));
  };
  if (Name == "reserve" || Name == "clear" || Name == "pop_back") {
    if (Name != "reserve" && Of.Element.isDestructedType())
      World.escape(Old);
    SetLength(Name == "clear" ? 0 : Count.Amount - (Name == "pop_back"));
    return Value();
  }
  if (Name != "push_back" && Name != "emplace_back")
    return std::nullopt;
  const int64_t Size = Machine.sizeOf(Of.Element);
  Value Last = Old.plus(Count.Amount * Size);
  const auto *Built = Of.Element->getAsCXXRecordDecl();
  if (Built && plainName(*Built) == "thread" && Name == "emplace_back" &&
      !Made.Arguments.empty())
    Machine.startThread(Made.Arguments[0],
                        ArrayRef(Made.Arguments).drop_front(), *Made.Written);
  if (Made.Arguments.size() != 1 || !Of.Element.isTriviallyCopyableType(AST) ||
      !AST.hasSameUnqualifiedType(Made.Arguments[0].Written->getType(),
                                  Of.Element))
    return std::nullopt;
  World.copy(Last, Made.Arguments[0].Is, Size);
  SetLength(Count.Amount + 1);
  return Last;
}

} // namespace cudalint::host
