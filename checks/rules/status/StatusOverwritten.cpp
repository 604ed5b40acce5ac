#include "checks/rules/status/StatusRule.h"

using namespace clang;

namespace cudalint {
namespace {

class StatusOverwritten : public StatusRule {
public:
  using StatusRule::StatusRule;

  void visit(const Stmt &Code) override {
    if (const auto *If = dyn_cast<IfStmt>(&Code); If && If->getCond()) {
      if (const BinaryOperator *Reset = assignment(If->getCond());
          Reset && constantOf(Reset->getRHS()))
        report(Reset, "this assigns to the status instead of testing it")
            .note(Reset->getOperatorLoc(), "compare with '==' or '!='");
      checkSecondQuestion(*If);
    } else if (const auto *Block = dyn_cast<CompoundStmt>(&Code)) {
      const ArrayRef<Stmt *> All(Block->body_begin(), Block->body_end());
      for (size_t Index = 0; Index + 1 < All.size(); ++Index)
        checkNeighbours(*All[Index], All.drop_front(Index + 1));
    }
  }

private:
  static const BinaryOperator *assignment(const Stmt *Code) {
    const auto *Whole = dyn_cast<Expr>(Code);
    const auto *Operator =
        Whole ? dyn_cast<BinaryOperator>(Whole->IgnoreParenImpCasts())
              : nullptr;
    return Operator && Operator->getOpcode() == BO_Assign &&
                   statusLibrary(Operator->getType())
               ? Operator
               : nullptr;
  }

  /// The status variable that a statement sets, and what it sets it to.
  static std::pair<const ValueDecl *, const Expr *> setBy(const Stmt &Code) {
    if (const BinaryOperator *Set = assignment(&Code))
      if (const auto *Name = dyn_cast<DeclRefExpr>(Set->getLHS()))
        return {Name->getDecl(), Set->getRHS()};
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Code);
        Declaration && Declaration->isSingleDecl())
      if (const auto *Variable =
              dyn_cast<VarDecl>(Declaration->getSingleDecl());
          Variable && Variable->getInit() && statusLibrary(Variable->getType()))
        return {Variable, Variable->getInit()};
    return {};
  }

  static unsigned mentions(const Stmt &Code, const ValueDecl *Variable) {
    unsigned Count = 0;
    forEachPart(Code, [&](const Stmt &Part) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Part);
      Count += Name && Name->getDecl() == Variable;
    });
    return Count;
  }

  void checkNeighbours(const Stmt &First, ArrayRef<Stmt *> Later) {
    const auto [Variable, Start] = setBy(First);
    if (!Variable)
      return;
    const auto [Again, Replacement] = setBy(*Later[0]);
    if (isa<CallExpr>(Start->IgnoreImplicit()) && Again == Variable &&
        constantOf(Replacement) && constantOf(Replacement)->getInitVal() == 0 &&
        Later.size() > 1 && mentions(*Later[1], Variable) &&
        setBy(*Later[1]).first != Variable)
      report(Later[0], "the status is reset before it is checked")
          .note(Start->getBeginLoc(), "it comes from this call");
    if (isa<DeclStmt>(First) && constantOf(Start))
      for (const Stmt *Each : Later)
        checkShadow(*Each, *Variable);
  }

  void checkShadow(const Stmt &Scope, const ValueDecl &Outer) {
    forEachPart(Scope, [&](const Stmt &Part) {
      const auto [Inner, Start] = setBy(Part);
      if (isa<DeclStmt>(Part) && Inner &&
          Inner->getDeclName() == Outer.getDeclName() &&
          !Inner->isReferenced() && Outer.isReferenced() &&
          isa<CallExpr>(Start->IgnoreImplicit()))
        report(Inner->getLocation(),
               formatv("the status goes to a new '{0}' that nothing reads",
                       Inner->getName()))
            .note(Outer.getLocation(), "this is the one that is checked");
    });
  }

  void checkSecondQuestion(const IfStmt &If) {
    const auto *Test =
        dyn_cast<BinaryOperator>(If.getCond()->IgnoreParenImpCasts());
    const auto *First =
        dyn_cast<CallExpr>(Test && Test->getOpcode() == BO_NE
                               ? Test->getLHS()->IgnoreParenImpCasts()
                               : If.getCond()->IgnoreParenImpCasts());
    if (!First || !asksForLastError(*First) ||
        !callees().description(*First)->ClearsError)
      return;
    const SourceManager &Sources = ast().getSourceManager();
    bool MayFailAgain = false;
    forEachPart(*If.getThen(), [&](const Stmt &Part) {
      const auto *Made = dyn_cast<CallExpr>(&Part);
      // A macro that names its argument twice still makes a check that works.
      if (Made && !MayFailAgain && asksForLastError(*Made) &&
          Sources.getSpellingLoc(Made->getBeginLoc()) !=
              Sources.getSpellingLoc(First->getBeginLoc()))
        report(Made,
               "the last error was already taken, so this is always success")
            .note(First->getBeginLoc(), "taken here; keep it in a variable");
      MayFailAgain |= Made && (isa<CUDAKernelCallExpr>(Made) ||
                               statusLibrary(Made->getType()));
    });
  }
};

} // namespace

CUDA_DEFINE_RULE(StatusOverwritten)

} // namespace cudalint
