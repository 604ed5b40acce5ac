#include "checks/rules/index/Widening.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

static const BinaryOperator *asArithmetic(const Expr *E) {
  const auto *Operator = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  return Operator &&
                 (Operator->isAdditiveOp() || Operator->getOpcode() == BO_Mul)
             ? Operator
             : nullptr;
}

static void findFactors(const Expr *E, SmallVectorImpl<const Expr *> &Found) {
  const BinaryOperator *Operator = asArithmetic(E);
  if (!Operator)
    return;
  const size_t Before = Found.size();
  findFactors(Operator->getLHS(), Found);
  findFactors(Operator->getRHS(), Found);
  if (Operator->getOpcode() == BO_Mul && Found.size() == Before)
    Found.push_back(Operator->getLHS());
}

std::vector<FixItHint> widenProduct(const Expr &Sum, const ASTContext &AST) {
  SmallVector<const Expr *> Factors;
  findFactors(&Sum, Factors);
  std::vector<FixItHint> Fixes;
  for (const Expr *Factor : Factors) {
    if (Factor->getBeginLoc().isMacroID() || Factor->getEndLoc().isMacroID())
      return {};
    Fixes.push_back(FixItHint::CreateInsertion(
        Factor->getBeginLoc(), Sum.getType()->isSignedIntegerType()
                                   ? "static_cast<long long>("
                                   : "static_cast<size_t>("));
    Fixes.push_back(FixItHint::CreateInsertion(
        Lexer::getLocForEndOfToken(Factor->getEndLoc(), 0,
                                   AST.getSourceManager(), AST.getLangOpts()),
        ")"));
  }
  return Fixes;
}

} // namespace cudalint
