#include "checks/syntax/StatusRule.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::syntax {
namespace {

AST_MATCHER(VarDecl, holdsStatus) {
  return statusLibrary(Node.getType()).has_value();
}

class StatusOverwritten : public StatusRule {
public:
  explicit StatusOverwritten(const RuleContext &Context) : StatusRule(Context) {
    on(ifStmt(hasCondition(ignoringParenImpCasts(
           binaryOperator(hasOperatorName("="), isStatus(),
                          hasRHS(namesConstant()))
               .bind("reset")))),
       [this](const BoundNodes &Nodes) {
         const auto &Reset = *Nodes.getNodeAs<BinaryOperator>("reset");
         report(Reset.getSourceRange(),
                "this assigns to the status instead of testing it")
             .advise("compare with '==' or '!='");
       });

    const auto Question = ignoringParenImpCasts(callExpr().bind("first"));
    on(ifStmt(hasCondition(expr(anyOf(
                  Question, ignoringParenImpCasts(binaryOperator(
                                hasOperatorName("!="), hasLHS(Question)))))),
              hasThen(stmt().bind("then"))),
       [this](const BoundNodes &Nodes) {
         checkSecondQuestion(*Nodes.getNodeAs<CallExpr>("first"),
                             *Nodes.getNodeAs<Stmt>("then"));
       });

    on(compoundStmt(hasAnySubstatement(SetsStatus)).bind("block"),
       [this](const BoundNodes &Nodes) {
         const auto &Block = *Nodes.getNodeAs<CompoundStmt>("block");
         for (ArrayRef<Stmt *> Rest(Block.body_begin(), Block.body_end());
              Rest.size() > 1; Rest = Rest.drop_front())
           checkNeighbours(*Rest.front(), Rest.drop_front());
       });
  }

private:
  const StatementMatcher SetsStatus = stmt(
      anyOf(expr(ignoringParenImpCasts(binaryOperator(
                hasOperatorName("="), isStatus(),
                hasLHS(declRefExpr(to(valueDecl().bind("variable")))),
                hasRHS(expr().bind("value"))))),
            declStmt(hasSingleDecl(
                varDecl(holdsStatus(), hasInitializer(expr().bind("value")))
                    .bind("variable")))));

  /// The status variable that a statement sets, and what it sets it to.
  std::pair<const ValueDecl *, const Expr *> setBy(const Stmt &Code) const {
    const auto Found = match(SetsStatus, Code, ast());
    return {selectFirst<ValueDecl>("variable", Found),
            selectFirst<Expr>("value", Found)};
  }

  const EnumConstantDecl *constantOf(const Expr &Value) const {
    return selectFirst<EnumConstantDecl>(
        "constant", match(expr(namesConstant()), Value, ast()));
  }

  static bool mentions(const Stmt &Code, const ValueDecl *Variable) {
    bool Found = false;
    forEachPart(Code, [&](const Stmt &Part) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Part);
      Found |= Name && Name->getDecl() == Variable;
    });
    return Found;
  }

  void checkNeighbours(const Stmt &First, ArrayRef<Stmt *> Later) {
    const auto [Variable, Start] = setBy(First);
    if (!Variable)
      return;
    const auto [Again, Replacement] = setBy(*Later[0]);
    const EnumConstantDecl *Reset =
        Again == Variable ? constantOf(*Replacement) : nullptr;
    if (isa<CallExpr>(Start->IgnoreImplicit()) && Reset &&
        Reset->getInitVal() == 0 && Later.size() > 1 &&
        mentions(*Later[1], Variable) && setBy(*Later[1]).first != Variable)
      report(Later[0]->getSourceRange(),
             "'" + Variable->getName() + "' is reset before it is checked")
          .note(locate(Start->getBeginLoc()), "its status comes from this call")
          .advise("remove this assignment");
    if (isa<DeclStmt>(First) && constantOf(*Start))
      for (const Stmt *Each : Later)
        checkShadow(*Each, *Variable);
  }

  void checkShadow(const Stmt &Scope, const ValueDecl &Outer) {
    forEachPart(Scope, [&](const Stmt &Part) {
      if (!isa<DeclStmt>(Part))
        return;
      const auto [Inner, Start] = setBy(Part);
      if (Inner && Inner->getDeclName() == Outer.getDeclName() &&
          !Inner->isReferenced() && Outer.isReferenced() &&
          isa<CallExpr>(Start->IgnoreImplicit()))
        report(
            Inner->getLocation(),
            llvm::formatv("the status goes to a new '{0}' that nothing reads",
                          Inner->getName()))
            .note(locate(Outer.getLocation()),
                  "this is the one that is checked")
            .advise("remove the type, so that the outer '" + Inner->getName() +
                    "' is assigned");
    });
  }

  void checkSecondQuestion(const CallExpr &First, const Stmt &Then) {
    if (!takesLastError(First))
      return;
    const SourceManager &Sources = ast().getSourceManager();
    bool MayFailAgain = false;
    forEachPart(Then, [&](const Stmt &Part) {
      const auto *Call = dyn_cast<CallExpr>(&Part);
      // A macro that names its argument twice still makes a check that works.
      if (Call && !MayFailAgain && asksForLastError(*Call) &&
          Sources.getSpellingLoc(Call->getBeginLoc()) !=
              Sources.getSpellingLoc(First.getBeginLoc()))
        report(Call->getSourceRange(),
               "the last error was already taken, so this is always success")
            .note(locate(First.getBeginLoc()), "it is taken here")
            .advise("keep the first result in a variable, and use that here");
      if (!Call)
        return;
      // A call that is given the second answer runs after the question.
      bool HoldsQuestion = false;
      forEachPart(*Call, [&](const Stmt &Inner) {
        HoldsQuestion |=
            isa<CallExpr>(Inner) && asksForLastError(cast<CallExpr>(Inner));
      });
      const FunctionDecl *Callee = Call->getDirectCallee();
      MayFailAgain |=
          isa<CUDAKernelCallExpr>(Call) || statusLibrary(Call->getType()) ||
          (!HoldsQuestion &&
           (!Callee || !Sources.isInSystemHeader(Callee->getLocation())));
    });
  }
};

} // namespace

CUDA_DEFINE_SYNTAX_RULE(StatusOverwritten)

} // namespace cudalint::syntax
