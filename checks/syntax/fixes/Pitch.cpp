#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

/// Whether its type is written for it alone, unlike in `int a, b;`.
static bool isDeclaredAlone(const DeclaratorDecl &Declared) {
  return llvm::none_of(Declared.getDeclContext()->decls(), [&](const Decl *D) {
    return D != &Declared && D->getBeginLoc() == Declared.getBeginLoc();
  });
}

Edits widenPitch(const Site &At) {
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&At.Reported);
  const auto *Address =
      Cast ? dyn_cast<UnaryOperator>(Cast->IgnoreParenCasts()) : nullptr;
  if (!Address || Address->getOpcode() != UO_AddrOf ||
      !At.callTaking(api::Role::PitchResult))
    return {};
  // Other files and callers rely on the type of anything else.
  const auto *Pitch = dyn_cast_if_present<DeclaratorDecl>(
      namedBy(Address->getSubExpr()->IgnoreParens()));
  const auto *Variable = dyn_cast_if_present<VarDecl>(Pitch);
  if (!Pitch ||
      !(Variable ? Variable->isLocalVarDecl() && Variable->hasLocalStorage()
                 : At.Texts.isInSourceFile(Pitch->getLocation())) ||
      !isDeclaredAlone(*Pitch) || !At.isInEveryBuild(*Pitch))
    return {};
  const TypeLoc Type = Pitch->getTypeSourceInfo()->getTypeLoc();
  const CharSourceRange Old = At.textRange(*Cast), New = At.textRange(*Address);
  if (!(Type.getAs<BuiltinTypeLoc>() || Type.getAs<TypedefTypeLoc>()) ||
      Type.getType()->isInstantiationDependentType() ||
      !Type.getBeginLoc().isFileID() || !Type.getEndLoc().isFileID() ||
      Old.isInvalid() || New.isInvalid())
    return {};
  return {FixItHint::CreateReplacement(Type.getSourceRange(), "size_t"),
          FixItHint::CreateReplacement(Old, At.text(New))};
}

/// Whether the offset is rows times pitch, with no columns added.
static bool isRowOffset(const Expr &Offset) {
  const auto *Product = dyn_cast<BinaryOperator>(Offset.IgnoreParenImpCasts());
  return Product && Product->getOpcode() == BO_Mul;
}

/// The start of a row, as a cast. Empty if it cannot be written.
static std::string rowAt(const Expr &Base, const Expr &Offset, const Site &At) {
  const Expr *Written = At.inPattern(*Base.IgnoreImpCasts());
  const std::string Pointer = At.operand(Base);
  const StringRef Bytes = At.text(At.textRange(Offset));
  if (!Written || !Written->getType()->isPointerType() || Pointer.empty() ||
      Bytes.empty() || !isRowOffset(Offset))
    return "";
  const QualType Held = Written->getType()->getPointeeType();
  if (Held->isArrayType() || Held.isVolatileQualified())
    return "";
  return ("(" + Held.getAsString(At.AST.getPrintingPolicy()) + " *)((" +
          (Held.isConstQualified() ? "const " : "") + "char *)" + Pointer +
          " + " + Bytes + ")")
      .str();
}

Edits addPitchInBytes(const Site &At) {
  const CharSourceRange Whole = At.textRange(At.Reported);
  if (Whole.isInvalid())
    return {};
  if (const auto *Sum = dyn_cast<BinaryOperator>(&At.Reported)) {
    const std::string Row = Sum->getOpcode() == BO_Add
                                ? rowAt(*Sum->getLHS(), *Sum->getRHS(), At)
                                : "";
    return Row.empty() ? Edits()
                       : Edits{FixItHint::CreateReplacement(Whole, Row)};
  }
  const auto *Element = dyn_cast<ArraySubscriptExpr>(&At.Reported);
  const auto *Index =
      Element ? dyn_cast<BinaryOperator>(Element->getIdx()->IgnoreImpCasts())
              : nullptr;
  if (!Index || Index->getOpcode() != BO_Add)
    return {};
  const Expr *Rows = Index->getLHS(), *Column = Index->getRHS();
  if (!isRowOffset(*Rows))
    std::swap(Rows, Column);
  // The pitch could be a part of any longer term.
  const std::string Row = rowAt(*Element->getBase(), *Rows, At);
  const StringRef Rest = At.text(At.textRange(*Column));
  if (Row.empty() || Rest.empty() || !namedBy(Column->IgnoreParenImpCasts()))
    return {};
  return {FixItHint::CreateReplacement(Whole,
                                       ("(" + Row + ")[" + Rest + "]").str())};
}

} // namespace cudalint::fixes
