#include "checks/analysis/host/Types.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudalint::host {

static bool hasLayout(const RecordDecl *Record) {
  return Record && Record->getDefinition() &&
         Record->getDefinition()->isCompleteDefinition() &&
         !Record->getDefinition()->isInvalidDecl() &&
         !Record->isDependentType();
}

int64_t sizeOf(const ASTContext &AST, QualType Type) {
  if (Type->isReferenceType())
    return PointerSize;
  if (Type->isDependentType() || Type->isIncompleteType() ||
      Type->isFunctionType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Record && !hasLayout(Record))
    return 0;
  return AST.getTypeSizeInChars(Type).getQuantity();
}

bool isAggregate(QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

const Type *elementOf(QualType Type) {
  const clang::Type *Element =
      Type->getBaseElementTypeUnsafe()->getCanonicalTypeInternal().getTypePtr();
  return Element->isVoidType() ? nullptr : Element;
}

Value member(const Value &Struct, const FieldDecl &Field) {
  if (Field.isBitField() || !hasLayout(Field.getParent()))
    return {};
  const ASTContext &AST = Field.getASTContext();
  Value Address = Struct.plus(AST.getFieldOffset(&Field) / AST.getCharWidth());
  const int64_t Size = sizeOf(AST, Field.getType());
  if (Address.Target && Address.Amount.constant() && Size > 0) {
    Address.Low = Address.Amount.offset();
    Address.High = Address.Low + Size;
  }
  return Address;
}

const FieldDecl *fieldNamed(QualType Struct, StringRef Name) {
  if (const RecordDecl *Record = Struct->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Name)
        return Field;
  return nullptr;
}

const FunctionDecl *callOperator(const CXXRecordDecl &Class) {
  if (Class.isLambda())
    return Class.getLambdaCallOperator();
  const DeclContextLookupResult Found = Class.lookup(
      Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  return Found.isSingleResult() ? dyn_cast<FunctionDecl>(Found.front())
                                : nullptr;
}

std::optional<int64_t> baseOffset(const CXXRecordDecl *Derived,
                                  const CXXBaseSpecifier &Base) {
  if (Base.isVirtual() || !hasLayout(Derived))
    return std::nullopt;
  return Derived->getASTContext()
      .getASTRecordLayout(Derived)
      .getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
      .getQuantity();
}

} // namespace cudalint::host
