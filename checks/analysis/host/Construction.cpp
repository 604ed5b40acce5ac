// How objects are built, copied and destroyed.

#include "checks/analysis/host/Containers.h"
#include "checks/analysis/host/Runtime.h"

using namespace clang;

namespace cudalint::host {

// Longer arrays are data, and not worth knowing element by element.
static constexpr unsigned MaxElements = 16;

/// Strips what only passes a struct or an array on to where it is built.
static const Expr *builder(const Expr *Code) {
  while (true) {
    Code = Code->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(Code);
    const auto *Made = dyn_cast<CXXConstructExpr>(Code);
    const auto *List = dyn_cast<InitListExpr>(Code);
    if (const auto *Full = dyn_cast<FullExpr>(Code))
      Code = Full->getSubExpr();
    else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Code))
      Code = Bound->getSubExpr();
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Code))
      Code = Argument->getExpr();
    else if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(Code))
      Code = Member->getExpr();
    else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Code))
      Code = Literal->getInitializer();
    else if (Cast && Cast->getSubExpr()->isPRValue() &&
             isAggregate(Cast->getSubExpr()->getType()))
      Code = Cast->getSubExpr();
    else if (List && List->isTransparent())
      Code = List->getInit(0);
    else if (const auto *Elided =
                 Made && Made->isElidable()
                     ? dyn_cast<MaterializeTemporaryExpr>(
                           Made->getArg(0)->IgnoreParenNoopCasts(
                               Made->getConstructor()->getASTContext()))
                     : nullptr)
      Code = Elided->getSubExpr();
    else
      return Code;
  }
}

void Interpreter::initialise(const Value &Into, QualType Type,
                             const Expr *With) {
  if (!isAggregate(Type)) {
    const Value Start = evaluate(With);
    return poke(Into, Type, Start);
  }
  if (!step())
    return;
  const Expr *Code = builder(With);
  const auto *Cast = dyn_cast<CastExpr>(Code);
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Code))
    construct(Into, *Made);
  else if (Code->isGLValue() && !isa<StringLiteral>(Code))
    copyObject(Into, evaluate(Code), Type, Code);
  else if (Cast && Cast->getCastKind() == CK_LValueToRValue)
    copyObject(Into, evaluate(Cast->getSubExpr()), Type, Code);
  else if (const auto *Call = dyn_cast<CallExpr>(Code))
    evaluateCall(*Call, Into);
  else if (const auto *List = dyn_cast<InitListExpr>(Code))
    initialiseList(Into, *List, List->inits());
  else if (const auto *Parenthesised = dyn_cast<CXXParenListInitExpr>(Code))
    initialiseList(Into, *Code, Parenthesised->getInitExprs());
  else if (const auto *Lambda = dyn_cast<LambdaExpr>(Code))
    initialiseClosure(Into, *Lambda);
  else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Code))
    evaluateConditional(*Choice, &Into);
  else if (isa<ImplicitValueInitExpr>(Code))
    World.fill(Into, sizeOf(Type), Value::number(0, Code->getBeginLoc()));
  else if (const auto *Elements = dyn_cast<CXXStdInitializerListExpr>(Code))
    Containers(*this).initialiseList(Into, *Elements->getSubExpr());
  else if (const auto *Each = dyn_cast<ArrayInitLoopExpr>(Code))
    copyObject(Into, evaluate(Each->getCommonExpr()->getSourceExpr()), Type,
               Code);
  else if (const auto *Assignment = dyn_cast<BinaryOperator>(Code))
    copyObject(Into, evaluateBinary(*Assignment), Type, Code);
  else
    World.copy(Into, evaluateUnknown(*Code), sizeOf(Type));
}

void Interpreter::initialiseList(const Value &Into, const Expr &List,
                                 ArrayRef<Expr *> Parts) {
  const QualType Type = List.getType();
  const Value Zero = Value::number(0, List.getBeginLoc());
  if (const ArrayType *Array = AST.getAsArrayType(Type)) {
    const QualType Element = Array->getElementType();
    const int64_t Size = sizeOf(Element);
    const auto *Braced = dyn_cast<InitListExpr>(&List);
    const Expr *Rest = Braced ? Braced->getArrayFiller() : nullptr;
    const bool Followed =
        (Parts.size() <= MaxElements || Element->isPointerType()) &&
        !(Braced && Braced->isStringLiteralInit());
    const bool RestIsZero = !Rest || isa<ImplicitValueInitExpr>(Rest);
    World.fill(Into, sizeOf(Type) > 0 ? sizeOf(Type) : Unbounded,
               Followed && RestIsZero ? Zero : Value());
    for (const auto [Index, Part] : llvm::enumerate(Parts))
      if (Followed && Part)
        initialise(Into.plus(Index * Size), Element, Part);
      else if (Part && !Element->isArithmeticType() &&
               Index < size_t(MaxElements) * MaxElements)
        World.escape(evaluate(Part), false);
    return;
  }

  const RecordDecl *Record = Type->getAsRecordDecl();
  const auto *Braced = dyn_cast<InitListExpr>(&List);
  if (Record->isUnion()) {
    World.fill(Into, sizeOf(Type));
    const FieldDecl *Active =
        Braced ? Braced->getInitializedFieldInUnion() : nullptr;
    if (Active && !Parts.empty())
      initialise(member(Into, *Active), Active->getType(), Parts[0]);
    return;
  }
  World.fill(Into, sizeOf(Type), Zero);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Parts.empty())
        initialise(Into.plus(baseOffset(Class, Base).value_or(0)),
                   Base.getType(), Parts.consume_front());
  for (const FieldDecl *Field : Record->fields())
    if (!Parts.empty() && !Field->isUnnamedBitField())
      if (const Expr *Part = Parts.consume_front();
          Part && !isa<ImplicitValueInitExpr>(Part))
        initialise(member(Into, *Field), Field->getType(), Part);
}

void Interpreter::initialiseClosure(const Value &Into,
                                    const LambdaExpr &Lambda) {
  for (const auto [Field, Start] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    if (Start)
      initialise(member(Into, *Field), Field->getType(), Start);
}

void Interpreter::noteShallowCopy(const CXXMethodDecl &Copier,
                                  const Value &From, const Expr &At) {
  if (Copier.isUserProvided() || onDevice() ||
      Copier.getParent()->hasTrivialDestructor())
    return;
  for (const Value &Held : World.valuesAt(From))
    if (Held.Target && Held.Target->Allocator)
      if (Place &Noted = World.change(*Held.Target).SharedAt; !Noted)
        Noted = World.here(At.getBeginLoc());
}

void Interpreter::construct(const Value &Into, const CXXConstructExpr &Made) {
  const CXXConstructorDecl *Constructor = Made.getConstructor();
  const QualType Type = Made.getType();
  if (Made.requiresZeroInitialization())
    World.fill(Into, sizeOf(Type), Value::number(0, Made.getBeginLoc()));
  if (Constructor->isTrivial() && Constructor->isDefaultConstructor())
    return;
  if (Type->isArrayType())
    return World.fill(Into, sizeOf(Type) > 0 ? sizeOf(Type) : Unbounded);

  Invocation Call{&Made, Constructor, Into};
  if (Into.Target && Into.Amount.constant() && sizeOf(Type) > 0) {
    Call.This.Low = Into.Amount.offset();
    Call.This.High = Call.This.Low + sizeOf(Type);
  }
  for (const Expr *Given : Made.arguments())
    Call.Arguments.push_back({Given, evaluate(Given)});
  if (Constructor->isCopyOrMoveConstructor()) {
    noteShallowCopy(*Constructor, Call.Arguments[0].Is, Made);
    if (Constructor->isTrivial())
      return copyObject(Into, Call.Arguments[0].Is, Type, Made.getArg(0));
  }
  invoke(Call);
}

void Interpreter::initialiseMembers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl *Class = Constructor.getParent();
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const size_t Outer = Cleanups.size();
    const Expr *Start = Each->getInit();
    Value Address = Top->This;
    QualType Type = Start->getType();
    if (Start->containsErrors()) {
      World.escape(Address);
      continue;
    }
    if (const IndirectFieldDecl *Nested = Each->getIndirectMember())
      for (const NamedDecl *Link : Nested->chain().drop_back())
        Address = member(Address, *cast<FieldDecl>(Link));
    if (const FieldDecl *Field = Each->getAnyMember()) {
      Address = member(Address, *Field);
      Type = Field->getType();
    } else if (Each->isBaseInitializer()) {
      std::optional<int64_t> Offset;
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (AST.hasSameUnqualifiedType(Base.getType(), Type))
          Offset = baseOffset(Class, Base);
      Address = Offset ? Address.plus(*Offset) : Value();
    }
    if (isa<CXXInheritedCtorInitExpr>(Start->IgnoreImplicit()))
      World.escape(Address);
    else
      initialise(Address, Type, Start);
    // Only the first base's table pointer tells the class.
    if (Each->isBaseInitializer() && dynamicClass(Address))
      World.store(Address, PointerSize, Value());
    endScope(Outer);
  }
  if (Class->isPolymorphic()) {
    Value Table{Value::Function, 0, 1, World.Stack->Loc};
    Table.Code = &Constructor;
    Table.TakenOnDevice = onDevice();
    World.store(Top->This, PointerSize, Table);
  }
}

const CXXRecordDecl *Interpreter::dynamicClass(const Value &Address) {
  const auto *Builder = dyn_cast_or_null<CXXConstructorDecl>(
      World.read(Address, PointerSize).Is.Code);
  return Builder ? Builder->getParent() : nullptr;
}

void Interpreter::destroy(const Value &Address, QualType Type,
                          SourceLocation At) {
  if (!Type.isDestructedType() || !step())
    return;
  const auto *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->getDestructor())
    return World.escape(Address);
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  if (!Destructor->isUserProvided() &&
      Shared.Code.isUserCode(Class->getLocation()))
    return destroyMembers(*Class, Address, At);
  Invocation Call{nullptr, Destructor, Address};
  Call.At = At;
  invoke(Call);
}

void Interpreter::destroyMembers(const CXXRecordDecl &Class,
                                 const Value &Address, SourceLocation At) {
  if (Class.isUnion())
    return;
  const SmallVector<const FieldDecl *> Fields(Class.fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    destroy(member(Address, *Field), Field->getType(), At);
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    if (const std::optional<int64_t> Offset = baseOffset(&Class, Base))
      destroy(Address.plus(*Offset), Base.getType(), At);
}

Value Interpreter::allocate(QualType Element, const Value *Count,
                            SourceLocation At) {
  Object &Block = World.create(Count ? Object::NewArray : Object::New,
                               onDevice() ? Space::Device : Space::Host, At,
                               {Value::Uninitialised, 0, 1, At});
  if (sizeOf(Element) > 0 && (!Count || Count->isNumber()))
    Block.Size = (Count ? Count->Amount : 1) * sizeOf(Element);
  Block.SizeIsTyped = sizeOf(Element) > 1;
  Value Address = Value::pointer(Block);
  Address.Pointee = elementOf(Element);
  return Address;
}

Value Interpreter::evaluateNew(const CXXNewExpr &New) {
  const QualType Element = New.getAllocatedType();
  const FunctionDecl *Operator = New.getOperatorNew();
  const std::optional<const Expr *> Length = New.getArraySize();
  const Value Count = Length && *Length ? evaluate(*Length) : Value();
  Value Address;
  if (Operator && Operator->isReservedGlobalPlacementOperator()) {
    Address = evaluate(New.getPlacementArg(0));
  } else if (Operator && Operator->isReplaceableGlobalAllocationFunction() &&
             !Shared.Known.body(Operator)) {
    Address =
        allocate(Element, New.isArray() ? &Count : nullptr, New.getBeginLoc());
  } else {
    Invocation Call{&New, Operator};
    Call.Arguments.push_back(
        {&New, Value::number(World.newInteger(Integer::Lost))});
    Address = Operator && New.getNumPlacementArgs() == 0
                  ? invoke(Call)
                  : unknown(New.getType());
  }
  const CXXConstructExpr *Built = New.getConstructExpr();
  if (Built && Built->getConstructor()->isTrivial() &&
      Built->getNumArgs() == 0 && !Built->requiresZeroInitialization() &&
      New.isArray())
    return Address;
  if (New.getInitializer() && New.isArray())
    World.fill(Address, Unbounded);
  else if (New.getInitializer())
    initialise(Address, Element, New.getInitializer());
  return Address;
}

void Interpreter::deleteObject(const Value &Pointer, QualType Type,
                               bool IsArray, const Expr *Written,
                               SourceLocation At) {
  if (!Pointer.Target || Type.isNull())
    return;
  const auto *Class = Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  const bool IsVirtual = Destructor && Destructor->isVirtual();
  const CXXRecordDecl *Actual = IsVirtual ? dynamicClass(Pointer) : nullptr;
  if (Actual && !IsArray)
    destroy(Pointer, AST.getCanonicalTagType(Actual), At);
  else if (!IsVirtual && !IsArray)
    destroy(Pointer, Type, At);
  else if (Type.isDestructedType())
    World.escape(Pointer);

  // A class with its own operator delete decides how its memory is released.
  const auto *Delete = dyn_cast_or_null<CXXDeleteExpr>(Written);
  const FunctionDecl *Operator = Delete ? Delete->getOperatorDelete() : nullptr;
  const bool IsReplaced =
      Operator
          ? isa<CXXMethodDecl>(Operator) || Shared.Known.body(Operator)
          : Class && Pointer.Target->Allocator && Pointer.Target->Made.Within &&
                isa<CXXMethodDecl>(Pointer.Target->Made.Within->Callee);
  if (IsReplaced || IsVirtual != (Actual != nullptr))
    World.escape(Pointer);
  else
    Runtime(*this).release({Pointer, Written, IsArray ? "delete[]" : "delete"},
                           At);
}

} // namespace cudalint::host
