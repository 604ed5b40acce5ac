#include "checks/analysis/device/Executor.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudalint::device {
namespace {

/// Longer lists leave their array unknown.
constexpr unsigned MaxInitialisers = 128;
constexpr int64_t DynamicSharedAlignment = 16;

bool isFollowedLocal(const Term *Address, int64_t Size) {
  const Region *In = Address->Target;
  return In && In->Where == Space::Local && Address->isFixed() &&
         Address->Bounds.within({0, *In->Size - Size});
}

Slot slotAt(const Term *Address, int64_t Size) {
  return {Address->Target, int64_t(Address->Bounds.Low), Size};
}

bool hasLayout(QualType Type) {
  if (Type->isIncompleteType() || Type->isFunctionType() ||
      Type->isDependentType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || !Type->isConstantSizeType())
    return false;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return !Record || !Record->isInvalidDecl();
}

/// A member may be packed, so it promises nothing.
int64_t alignmentOf(const ASTContext &AST, QualType Type, const Expr *At) {
  if (!At || isa<MemberExpr>(At->IgnoreParenImpCasts()) || !hasLayout(Type))
    return 1;
  return AST.getTypeAlignInChars(Type).getQuantity();
}

} // namespace

int64_t Executor::sizeOf(QualType Type) const {
  if (Type->isReferenceType())
    Type = AST.VoidPtrTy;
  return hasLayout(Type) ? AST.getTypeSizeInChars(Type).getQuantity() : 1;
}

const Term *Executor::fieldOf(const Term *Object, const FieldDecl &Field) {
  if (Field.getParent()->isInvalidDecl())
    return Make.unknown();
  return Make.add(Object, AST.getFieldOffset(&Field) / AST.getCharWidth());
}

Event &Executor::emit(Event::Type Kind, const Stmt *At, const Term *Address,
                      const Term *Value) {
  const Event Made{.Kind = Kind,
                   .At = At,
                   .Calls = Top->Calls,
                   .When = Here,
                   .Address = Address,
                   .Value = Value,
                   .Locked = Locked,
                   .Summary = Summarising > 0};
  if (Made.isBarrier())
    Locked = false;
  if (Made.isBarrier() || Kind == Event::Opaque || Kind == Event::WarpSync)
    ++Barriers;
  return Here && At && Run.Complete ? Run.Events.emplace_back(Made)
                                    : Unreached = Made;
}

const Term *Executor::allocate(QualType Type, const ValueDecl *Name) {
  Region &Added = Run.addRegion(Space::Local, Name);
  Added.Size = sizeOf(Type);
  return Make.base(Added);
}

const Term *Executor::hold(const Term *Value, QualType Type) {
  const Term *Address = allocate(Type);
  store(Address, Type, Value, nullptr);
  return Address;
}

/// The address of a variable that is not in the current frame.
const Term *Executor::global(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  if (!Code.isUserCode(Variable.getLocation()) && Variable.getIdentifier()) {
    if (Variable.getName() == "warpSize")
      return hold(Make.constant(WarpSize), Type);
    if (const Term *Whole = builtinTriple(Variable))
      return Whole;
  }
  const VarDecl *Defined = nullptr;
  if (const Expr *Init = Variable.getAnyInitializer(Defined);
      Init && Type.isConstant(AST) && !isShared(Variable)) {
    const APValue *Value =
        Init->isValueDependent() ? nullptr : Defined->evaluateValue();
    if (Value && Value->isInt())
      return hold(integer(Value->getInt()), Type);
    if (Type->isFloatingType())
      return hold(Make.apply(Defined->getLocation().getRawEncoding()), Type);
    return Make.unknown();
  }
  if (Type->isReferenceType() ||
      (Variable.hasLocalStorage() && !isShared(Variable)))
    return Make.unknown();

  const Term *&Address = Outside[Variable.getCanonicalDecl()];
  if (Address)
    return Address;
  Region &Added = Run.addRegion(Space::Global, &Variable);
  if (isShared(Variable))
    Added.Where =
        Variable.hasExternalStorage() ? Space::DynamicShared : Space::Shared;
  if (Added.Where == Space::DynamicShared) {
    Added.Size = Run.Shape.SharedBytes;
    Added.Alignment = DynamicSharedAlignment;
  } else if (hasLayout(Type)) {
    Added.Size = sizeOf(Type);
    Added.Alignment = AST.getDeclAlign(&Variable).getQuantity();
  }
  return Address = Make.base(Added);
}

/// Reads bytes of no known meaning as a value of a type.
const Term *Executor::typed(const Term *Bytes, QualType Type,
                            const ValueDecl *Name) {
  if (!llvm::is_contained(
          {Op::Symbol, Op::Load, Op::Part, Op::Apply, Op::Unknown},
          Bytes->Kind))
    return Bytes;
  if (!Type->isPointerType() && !Type->isReferenceType())
    return fit(Bytes, Type);
  if (Bytes->has(OnThread | OnSharedData) || Bytes->Kind == Op::Apply)
    return Bytes;
  const Term *&Address = Outside[Bytes];
  if (!Address) {
    Region &Added = Run.addRegion(Space::Global, Name);
    Added.Pointer = Bytes;
    Address = Make.base(Added);
  }
  return Address;
}

const Term *Executor::loadBytes(const Term *Address, int64_t Size,
                                bool Volatile, const Expr *At,
                                int64_t Alignment) {
  Region *In = Address->Target;
  if (!In || !Here)
    return Make.unknown(nullptr, Volatile ? OnHandshake : 0);
  if (isFollowedLocal(Address, Size))
    return In->Escaped ? Make.unknown()
                       : Memory.load(slotAt(Address, Size), Here);

  const Term *Value = nullptr;
  if (In->Where == Space::Local) {
    releasePointees(*In);
    Value = Make.unknown();
  } else {
    // Other threads' stores show only once they have synchronised.
    const int64_t Moment =
        In->Version + (In->isShared() || In->Version ? Barriers : 0);
    Value = Make.load(Address, int64_t(In->Id) << 40 | Moment << 8 | Size % 256,
                      (In->isShared() ? OnSharedData | OnBlock : OnGlobalData) |
                          (In->Pointer ? In->Pointer->Depends & OnBlock : 0) |
                          (Volatile ? OnHandshake : 0));
  }
  Event &Added = emit(Event::Read, At, Address, Value);
  Added.Size = Size;
  Added.Alignment = Alignment;
  Added.Volatile = Volatile;
  return Value;
}

void Executor::storeBytes(const Term *Address, int64_t Size, const Term *Value,
                          const Expr *At, int64_t Alignment) {
  Region *In = Address->Target;
  if (!Here)
    return;
  const bool Followed = isFollowedLocal(Address, Size);
  if (Value->Target && (!Followed || In->Escaped))
    clobber(Value, /*ForGood=*/true);
  if (!In)
    return;
  if (Followed)
    return Memory.store(slotAt(Address, Size), Value, Here);

  if (In->Where == Space::Local) {
    releasePointees(*In);
    const int64_t Low = std::clamp<Number>(Address->Bounds.Low, 0, *In->Size);
    const int64_t High =
        std::clamp<Number>(Address->Bounds.High + Size, Low, *In->Size);
    Memory.store({In, Low, High - Low}, Make.unknown(), Here);
  } else if (!At) {
    In->Escaped = true;
  }
  ++In->Version;
  Event &Added = emit(Event::Write, At, Address, Value);
  Added.Size = Size;
  Added.Alignment = Alignment;
  Added.Volatile = At && At->getType().isVolatileQualified();
}

const Term *Executor::load(const Term *Address, QualType Type, const Expr *At) {
  const auto *Member = dyn_cast_or_null<MemberExpr>(At);
  const bool Plain = isFollowedLocal(Address, 1) && !Type->isRecordType();
  return typed(loadBytes(Address, sizeOf(Type), Type.isVolatileQualified(), At,
                         Plain ? 1 : alignmentOf(AST, Type, At)),
               Type, Member ? Member->getMemberDecl() : nullptr);
}

void Executor::store(const Term *Address, QualType Type, const Term *Value,
                     const Expr *At) {
  storeBytes(Address, sizeOf(Type), Value, At, alignmentOf(AST, Type, At));
}

void Executor::copy(const Term *To, const Term *From, QualType Type,
                    const Expr *ToWritten, const Expr *FromWritten) {
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Here || (Record && Record->hasDefinition() && Record->isEmpty()))
    return;
  const int64_t Size = sizeOf(Type);
  if (isFollowedLocal(To, Size) && isFollowedLocal(From, Size) &&
      !From->Target->Escaped && !To->Target->Escaped)
    return Memory.copy(slotAt(To, Size), slotAt(From, Size), Here);
  store(To, Type, load(From, Type, FromWritten), ToWritten);
}

void Executor::initialise(const Term *Address, QualType Type,
                          const Expr *Init) {
  if (!Init || !step())
    return;
  if (Type->isReferenceType())
    return store(Address, Type, evaluate(Init), nullptr);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Init))
    return initialise(Address, Type, Full->getSubExpr());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Init))
    return construct(Address, *Construction);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Init))
    return store(Address, Type, Make.constant(0), nullptr);
  if (const auto *List = dyn_cast<InitListExpr>(Init);
      List && !List->isTransparent()) {
    if (!List->hasArrayFiller() ||
        isa<ImplicitValueInitExpr>(List->getArrayFiller()))
      store(Address, Type, Make.constant(0), nullptr);
    return initialiseList(Address, Type, List->inits(),
                          List->getInitializedFieldInUnion());
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Init))
    return initialiseList(Address, Type, List->getInitExprs(),
                          List->getInitializedFieldInUnion());

  const Term *Value = evaluate(Init);
  if (Type->isRecordType() || Type->isArrayType())
    return copy(Address, Value, Type, nullptr, Init);
  store(Address, Type, Value, nullptr);
}

void Executor::initialiseList(const Term *Address, QualType Type,
                              ArrayRef<Expr *> Inits,
                              const FieldDecl *UnionField) {
  if (Inits.empty())
    return;
  if (const ArrayType *Array = AST.getAsArrayType(Type);
      Array && Inits.size() <= MaxInitialisers) {
    const QualType Element = Array->getElementType();
    for (const auto [Index, Init] : llvm::enumerate(Inits))
      initialise(Make.add(Address, Number(Index) * sizeOf(Element)), Element,
                 Init);
    return;
  }
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || Record->isInvalidDecl())
    return store(Address, Type, Make.unknown(), nullptr);
  if (UnionField)
    return initialise(Address, UnionField->getType(), Inits.front());

  for (const CXXBaseSpecifier &Base : Record->bases())
    if (!Inits.empty())
      initialise(basePart(Address, *Record, Base.getType()), Base.getType(),
                 Inits.consume_front());
  for (const FieldDecl *Field : Record->fields())
    if (!Inits.empty() && !Field->isUnnamedBitField())
      initialise(fieldOf(Address, *Field), Field->getType(),
                 Inits.consume_front());
}

const Term *Executor::basePart(const Term *Object, const CXXRecordDecl &Derived,
                               QualType Base) {
  if (Derived.isInvalidDecl() || Derived.getNumVBases() > 0) {
    clobber(Object, /*ForGood=*/true);
    return Make.unknown();
  }
  return Make.add(Object, AST.getASTRecordLayout(&Derived)
                              .getBaseClassOffset(Base->getAsCXXRecordDecl())
                              .getQuantity());
}

void Executor::releasePointees(const Region &Holder) {
  for (Region *Pointee : Memory.pointees(Holder))
    if (!Pointee->Escaped)
      clobber(Make.base(*Pointee), /*ForGood=*/true);
}

/// Code that is not followed may write there: now, or at any later time.
void Executor::clobber(const Term *Address, bool ForGood) {
  Region *In = Address->Target;
  if (!In || !Here)
    return;
  ++In->Version;
  In->Escaped |= ForGood || In->Where != Space::Local;
  if (In->Where != Space::Local)
    return;
  releasePointees(*In);
  if (!In->Escaped)
    Memory.store({In, 0, *In->Size}, Make.unknown(), Here);
}

} // namespace cudalint::device
