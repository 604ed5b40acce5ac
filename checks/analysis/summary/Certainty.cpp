#include "checks/analysis/summary/Certainty.h"
#include "checks/analysis/Callees.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint::host {

static bool mayJump(const Stmt *Code) {
  bool Jumps = false;
  if (Code)
    forEachPart(*Code, [&](const Stmt &Part) {
      Jumps |=
          isa<ReturnStmt, GotoStmt, IndirectGotoStmt, BreakStmt, ContinueStmt>(
              Part);
    });
  return Jumps;
}

static bool isParameter(const Expr *Tested) {
  const auto *Name = dyn_cast<DeclRefExpr>(Tested->IgnoreParenImpCasts());
  return Name && isa<ParmVarDecl>(Name->getDecl());
}

/// Whether a condition says that a call failed, or that there is nothing to do.
/// A number that leads to other work is a flag, not a count.
static bool isGuard(const Expr *Condition, bool OnlyLeaves) {
  if (!Condition)
    return false;
  Condition = Condition->IgnoreParenImpCasts();
  auto IsPointer = [](const Expr *Tested) {
    return isParameter(Tested) &&
           Tested->IgnoreParenImpCasts()->getType()->isPointerType();
  };
  if (const auto *Not = dyn_cast<UnaryOperator>(Condition))
    return Not->getOpcode() == UO_LNot && IsPointer(Not->getSubExpr());
  const auto *Test = dyn_cast<BinaryOperator>(Condition);
  if (!Test)
    return statusLibrary(Condition->getType()).has_value();
  const Expr *Left = Test->getLHS()->IgnoreParenImpCasts(),
             *Right = Test->getRHS()->IgnoreParenCasts();
  const auto *Limit = dyn_cast<IntegerLiteral>(Right);
  switch (Test->getOpcode()) {
  case BO_LOr:
    return isGuard(Left, OnlyLeaves) && isGuard(Right, OnlyLeaves);
  case BO_NE:
    return statusLibrary(Left->getType()).has_value();
  case BO_EQ:
    return IsPointer(Left) &&
           (Limit || isa<GNUNullExpr, CXXNullPtrLiteralExpr>(Right));
  case BO_LE:
    return OnlyLeaves && isParameter(Left) && Limit &&
           Limit->getValue().isZero();
  default:
    return false;
  }
}

static bool onlyLeaves(const Stmt *Branch) {
  const auto *Block = dyn_cast<CompoundStmt>(Branch);
  const auto *Return =
      dyn_cast_or_null<ReturnStmt>(Block ? Block->body_front() : Branch);
  return Return && !(Return->getRetValue() &&
                     isa<CallExpr>(Return->getRetValue()->IgnoreParenCasts()));
}

bool Certainty::mark(const Stmt *Code) {
  if (!Code || isa<LambdaExpr>(Code))
    return true;
  if (isa<Expr>(Code))
    Reached.insert({Current, Code->getBeginLoc()});
  if (const auto *If = dyn_cast<IfStmt>(Code))
    return mark(If->getCond()) && !mayJump(If->getElse()) &&
           (!mayJump(If->getThen()) ||
            isGuard(If->getCond(), onlyLeaves(If->getThen())));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Code))
    return mark(Choice->getCond());
  if (const auto *Logic = dyn_cast<BinaryOperator>(Code);
      Logic && Logic->isLogicalOp())
    return mark(Logic->getLHS());
  if (isa<SwitchStmt, WhileStmt, CXXCatchStmt>(Code))
    return !mayJump(Code);
  return llvm::all_of(Code->children(),
                      [&](const Stmt *Part) { return mark(Part); }) &&
         !isa<ReturnStmt, GotoStmt, IndirectGotoStmt, BreakStmt, ContinueStmt>(
             Code);
}

bool Certainty::isAlwaysReached(Place At) {
  for (; At.Within; At = {At.Within->Loc, At.Within->Caller}) {
    Current = At.Within->Callee;
    if (Marked.insert(Current).second)
      mark(Current->getBody());
    if (!Reached.contains({Current, At.Loc}))
      return false;
  }
  return true;
}

} // namespace cudalint::host
