#include "checks/syntax/fixes/Repairs.h"
#include "clang/Lex/Lexer.h"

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

bool holdsNarrowProduct(const Expr &Code) {
  SmallVector<const Expr *> Factors;
  return isa<BinaryOperator, ParenExpr>(Code) &&
         (Code.getType()->isSpecificBuiltinType(BuiltinType::Int) ||
          Code.getType()->isSpecificBuiltinType(BuiltinType::UInt)) &&
         findFactors(&Code, Factors) && !Factors.empty();
}

Edits widenProducts(const Site &At) {
  const Expr *Written = At.inPattern(At.Reported);
  SmallVector<const Expr *> Factors;
  if (!Written || Written->isTypeDependent() || isTypeObserved(At) ||
      !findFactors(&At.Reported, Factors))
    return {};
  Edits Casts;
  for (const Expr *Factor : Factors) {
    if (Factor->getBeginLoc().isMacroID() || Factor->getEndLoc().isMacroID() ||
        !At.isInEveryBuild(Factor->IgnoreParenImpCasts()->getType()))
      return {};
    Casts.push_back(FixItHint::CreateInsertion(
        Factor->getBeginLoc(), At.Reported.getType()->isSignedIntegerType()
                                   ? "static_cast<long long>("
                                   : "static_cast<size_t>("));
    Casts.push_back(FixItHint::CreateInsertion(
        Lexer::getLocForEndOfToken(Factor->getEndLoc(), 0, At.Texts.sources(),
                                   At.AST.getLangOpts()),
        ")"));
  }
  return Casts;
}

} // namespace cudalint::fixes
