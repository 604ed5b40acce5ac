#include "checks/syntax/fixes/Repairs.h"

using namespace clang;

namespace cudalint::fixes {

static const BinaryOperator *asArithmetic(const Expr *E) {
  const auto *Operator = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  return Operator && Operator->getType()->isIntegerType() &&
                 (Operator->isAdditiveOp() || Operator->getOpcode() == BO_Mul)
             ? Operator
             : nullptr;
}

/// Whether unsigned arithmetic may stand for a negative number, as
/// `threadIdx.x - 1` does. It cancels out in 32 bits, but not in 64.
static bool mayWrap(const Expr *Narrow) {
  if (!Narrow->IgnoreParenImpCasts()->getType()->isUnsignedIntegerType())
    return false;
  if (isa<UnaryOperator>(Narrow->IgnoreParenImpCasts()))
    return cast<UnaryOperator>(Narrow->IgnoreParenImpCasts())->isArithmeticOp();
  const BinaryOperator *Operator = asArithmetic(Narrow);
  const auto MayBeNegative = [](const Expr *Operand) {
    const Expr *Bare = Operand->IgnoreParenImpCasts();
    return mayWrap(Bare) || (Bare->getType()->isSignedIntegerType() &&
                             !isa<IntegerLiteral>(Bare));
  };
  return Operator && (Operator->getOpcode() == BO_Sub ||
                      MayBeNegative(Operator->getLHS()) ||
                      MayBeNegative(Operator->getRHS()));
}

/// Finds the first factor of each innermost product. False if a part that stays
/// narrow would change the result.
static bool findFactors(const Expr *E, SmallVectorImpl<const Expr *> &Found) {
  const BinaryOperator *Operator = asArithmetic(E);
  if (!Operator)
    return true;
  const size_t Before = Found.size();
  bool IsSafe = true;
  for (const Expr *Operand : {Operator->getLHS(), Operator->getRHS()}) {
    const size_t Earlier = Found.size();
    IsSafe &= findFactors(Operand, Found);
    IsSafe &= Found.size() > Earlier || !mayWrap(Operand);
  }
  if (Found.size() > Before)
    return IsSafe;
  if (Operator->getOpcode() != BO_Mul)
    return true;
  Found.push_back(Operator->getLHS());
  return IsSafe;
}

/// A wider argument may choose another overload, and braces refuse to narrow.
static bool isTypeObserved(const Site &At) {
  const Stmt *User = At.parent(&At.Reported);
  while (isa_and_present<ParenExpr, ImplicitCastExpr>(User))
    User = At.parent(User);
  const auto *Operator = dyn_cast_if_present<CXXOperatorCallExpr>(User);
  return isa_and_present<CallExpr, CXXConstructExpr, InitListExpr>(User) &&
         !(Operator && Operator->getOperator() == OO_Subscript);
}

bool isNarrowProduct(const Site &At) {
  const Expr &Code = At.Reported;
  SmallVector<const Expr *> Factors;
  return isa<BinaryOperator, ParenExpr>(Code) &&
         (Code.getType()->isSpecificBuiltinType(BuiltinType::Int) ||
          Code.getType()->isSpecificBuiltinType(BuiltinType::UInt)) &&
         findFactors(&Code, Factors) && !Factors.empty();
}

static Edits castFactors(const Expr &Narrow, StringRef Type, const Site &At) {
  const Expr *Written = At.inPattern(Narrow);
  SmallVector<const Expr *> Factors;
  if (!Written || Written->isTypeDependent() || !findFactors(&Narrow, Factors))
    return {};
  // All of it may lie in one argument of a macro, as in CHECK(call).
  const bool IsOneText =
      At.rangeWithMacros(Narrow).getBegin() ==
      At.Texts.sources().getSpellingLoc(Narrow.getBeginLoc());
  Edits Casts;
  for (const Expr *Factor : Factors) {
    const CharSourceRange Range = At.textRange(*Factor);
    if (Range.isInvalid() ||
        (!IsOneText && (Factor->getBeginLoc().isMacroID() ||
                        Factor->getEndLoc().isMacroID())) ||
        !At.isInEveryBuild(Factor->IgnoreParenImpCasts()->getType()))
      return {};
    Casts.push_back(FixItHint::CreateInsertion(
        Range.getBegin(), ("static_cast<" + Type + ">(").str()));
    Casts.push_back(FixItHint::CreateInsertion(Range.getEnd(), ")"));
  }
  return Casts;
}

Edits widenProducts(const Site &At) {
  if (isTypeObserved(At))
    return {};
  return castFactors(At.Reported,
                     At.Reported.getType()->isSignedIntegerType() ? "long long"
                                                                  : "size_t",
                     At);
}

Edits widenSize(const Site &At) {
  // A size that is kept in 32 bits on its way would overflow there instead.
  const Expr *Narrow = &At.Reported, *Whole = Narrow;
  for (const Expr *Outer = nullptr;
       (Outer = dyn_cast_if_present<Expr>(At.parent(Whole))) &&
       (isa<ParenExpr, ImplicitCastExpr>(Outer) || asArithmetic(Outer));
       Whole = Outer)
    if (Narrow == Whole && At.AST.getTypeSize(Outer->getType()) < 64)
      Narrow = Outer;
  if (!At.AST.hasSameUnqualifiedType(Whole->getType(), At.AST.getSizeType()) ||
      (!isa_and_present<DeclStmt>(At.parent(Whole)) &&
       !isa_and_present<BinaryOperator, ReturnStmt>(At.parent(Whole)) &&
       !asApiCall(At.parent(Whole))))
    return {};
  return castFactors(*Narrow, "size_t", At);
}

} // namespace cudalint::fixes
