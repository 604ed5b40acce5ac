#include "checks/lower/Types.h"
#include "checks/lower/Spans.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudalint::lower {

bool hasLayout(const RecordDecl &Record) {
  const RecordDecl *Defined = Record.getDefinition();
  return Defined && Defined->isCompleteDefinition() &&
         !Defined->isInvalidDecl() && !Defined->isDependentType();
}

bool hasLayout(QualType Type) {
  if (Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isFunctionType() ||
      Type->isPlaceholderType() || Type->isUndeducedType() ||
      !Type->isConstantSizeType())
    return false;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return !Record || hasLayout(*Record);
}

static ir::TypeKind kindOf(QualType Type) {
  if (Type->isVoidType())
    return ir::TypeKind::Void;
  if (Type->isBooleanType())
    return ir::TypeKind::Bool;
  if (Type->isPointerOrReferenceType() || Type->isNullPtrType() ||
      Type->isMemberFunctionPointerType())
    return ir::TypeKind::Pointer;
  if (Type->isRecordType())
    return ir::TypeKind::Record;
  if (Type->isArrayType())
    return ir::TypeKind::Array;
  if (Type->isFunctionType())
    return ir::TypeKind::Function;
  if (Type->isRealFloatingType())
    return ir::TypeKind::Float;
  const bool IsInteger =
      Type->isIntegralOrEnumerationType() || Type->isMemberDataPointerType();
  return IsInteger && !Type->isBitIntType() && hasLayout(Type)
             ? ir::TypeKind::Integer
             : ir::TypeKind::Opaque;
}

ir::Type Types::describe(QualType Type) {
  ir::Type Result{kindOf(Type), Names.ofType(Type)};
  if (hasLayout(Type)) {
    const TypeInfoChars Info = AST.getTypeInfoInChars(Type);
    Result.Size = Info.Width.getQuantity();
    Result.Alignment = Info.Align.getQuantity();
  }
  Result.IsSigned = Result.Kind == ir::TypeKind::Integer &&
                    Type->isSignedIntegerOrEnumerationType();
  if (Result.Kind == ir::TypeKind::Pointer) {
    const QualType Pointee =
        Type->isNullPtrType() ? AST.VoidTy : Type->getPointeeType();
    Result.Element = of(Pointee);
    Result.IsReference = Type->isReferenceType();
    Result.PointsToConst = Pointee.isConstQualified();
  } else if (const ArrayType *Array = AST.getAsArrayType(Type)) {
    Result.Element = of(Array->getElementType());
    if (const auto *Sized = dyn_cast<ConstantArrayType>(Array))
      Result.Count = Sized->getZExtSize();
  } else if (const TagDecl *Tag = Type->getAsTagDecl()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
    Result.Name = plainName(*Tag);
    Result.Scope = scopeName(*Tag);
    Result.IsEnum = Tag->isEnum();
    Result.IsUnion = Tag->isUnion();
    Result.IsClosure = Class && Class->isLambda();
    Result.IsSystem = !isUserCode(*Tag);
    Result.NeedsDestruction = hasLayout(Type) && Type.isDestructedType();
    Result.Arguments = arguments(templateArguments(*Tag));
    if (const auto *Record = dyn_cast<RecordDecl>(Tag);
        Record && hasLayout(Type))
      Records.push_back(Record->getDefinition());
    if (Class && !Result.IsSystem && hasLayout(Type) &&
        Result.Arguments.empty())
      for (const CXXMethodDecl *Each : Class->getDefinition()->methods())
        if (Each->isUserProvided() && Each->isInstance() && !Each->isConst() &&
            Each->getIdentifier() && !Each->isDefined() &&
            !Each->isPureVirtual() && !Each->isInvalidDecl() &&
            !Each->getType()->containsErrors())
          Result.ForeignMethods.push_back(Names.ofSymbol(Each));
  } else {
    // A function's type would print the full names of its parameters' classes.
    Result.Name = Type->isFunctionType()
                      ? "function"
                      : Type.getAsString(AST.getPrintingPolicy());
  }
  return Result;
}

ir::TypeId Types::of(QualType Type) {
  Type = Type.getCanonicalType().getAtomicUnqualifiedType();
  if (const ir::TypeId Found = Known.lookup(Type))
    return Found;
  ir::Type Described = describe(Type);
  M.Types.push_back(std::move(Described));
  return Known[Type] = ir::TypeId(M.Types.size() - 1);
}

ir::TypeId Types::pointerTo(QualType Type) {
  if (const ir::TypeId Found = Pointers.lookup(Type))
    return Found;
  return Pointers[Type] = of(AST.getPointerType(Type));
}

std::vector<ir::TemplateArgument>
Types::arguments(ArrayRef<TemplateArgument> List) {
  std::vector<ir::TemplateArgument> Result;
  for (const TemplateArgument &Each : List)
    if (Each.getKind() == TemplateArgument::Pack)
      llvm::append_range(Result, arguments(Each.pack_elements()));
    else if (Each.getKind() == TemplateArgument::Type)
      Result.push_back({of(Each.getAsType())});
    else if (Each.getKind() == TemplateArgument::Integral)
      Result.push_back({of(Each.getIntegralType()), true,
                        Each.getAsIntegral().extOrTrunc(64).getSExtValue()});
    else
      Result.emplace_back();
  return Result;
}

uint32_t Types::add(const RecordDecl &Record, const void *Part, ir::Field New) {
  std::vector<ir::Field> &Fields =
      M[of(AST.getCanonicalTagType(&Record))].Fields;
  Fields.push_back(std::move(New));
  return Indices[{&Record, Part}] = Fields.size() - 1;
}

uint32_t Types::member(const FieldDecl &Field) {
  const RecordDecl &Record = *Field.getParent();
  addFields(Record);
  if (const auto Found = Indices.find({&Record, &Field});
      Found != Indices.end())
    return Found->second;
  const uint64_t Bit = AST.getFieldOffset(&Field);
  return add(Record, &Field,
             {ir::FieldKind::Member, Field.getName().str(), of(Field.getType()),
              Bit / 8, uint32_t(Bit % 8),
              Field.isBitField() ? Field.getBitWidthValue() : 0});
}

uint32_t Types::base(const CXXRecordDecl &Derived, const CXXRecordDecl &Base,
                     bool IsVirtual) {
  addFields(Derived);
  // A class can be both a direct and a virtual base.
  const void *Part = reinterpret_cast<const char *>(&Base) + IsVirtual;
  if (const auto Found = Indices.find({&Derived, Part}); Found != Indices.end())
    return Found->second;
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Derived);
  const CharUnits Offset = IsVirtual ? Layout.getVBaseClassOffset(&Base)
                                     : Layout.getBaseClassOffset(&Base);
  return add(Derived, Part,
             {IsVirtual ? ir::FieldKind::VirtualBase : ir::FieldKind::Base, "",
              of(AST.getCanonicalTagType(&Base)),
              uint64_t(Offset.getQuantity())});
}

void Types::addFields(const RecordDecl &Record) {
  if (!WithFields.insert(&Record).second)
    return;
  // A library's internals would be most of the table.
  const bool IsOwn = isUserCode(Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record)) {
    for (const CXXBaseSpecifier &Each : Class->bases())
      if (!Each.isVirtual() &&
          (IsOwn || Each.getAccessSpecifier() == AS_public))
        base(*Class, *Each.getType()->getAsCXXRecordDecl(), false);
    for (const CXXBaseSpecifier &Each : Class->vbases())
      base(*Class, *Each.getType()->getAsCXXRecordDecl(), true);
  }
  // A kernel's facts depend on the sizes and strides in PyTorch's accessors.
  const bool IsAccessor =
      Record.getName().ends_with("PackedTensorAccessorBase");
  for (const FieldDecl *Each : Record.fields())
    if (!Each->isUnnamedBitField() && (IsOwn || IsAccessor ||
                                       (Each->getAccess() != AS_private &&
                                        Each->getAccess() != AS_protected)))
      member(*Each);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
      Class && Class->isLambda())
    for (auto [Field, Capture] : llvm::zip(
             M[of(AST.getCanonicalTagType(Class))].Fields, Class->captures()))
      Field.Name = Capture.capturesVariable()
                       ? Capture.getCapturedVar()->getName()
                       : "this";
}

void Types::addAllFields() {
  while (!Records.empty()) {
    const RecordDecl *Next = Records.back();
    Records.pop_back();
    addFields(*Next);
  }
}

} // namespace cudalint::lower
