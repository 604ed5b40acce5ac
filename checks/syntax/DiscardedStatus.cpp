#include "checks/syntax/StatusRule.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::syntax {
namespace {

class DiscardedStatus : public StatusRule {
public:
  explicit DiscardedStatus(const RuleContext &Context) : StatusRule(Context) {
    const StatementMatcher Call = expr(ignoringImplicit(ignoringParens(
        callExpr(isStatus(), callee(functionDecl())).bind("call"))));
    for (const StatementMatcher &Holder :
         std::initializer_list<StatementMatcher>{
             compoundStmt(forEach(Call)).bind("block"),
             switchCase(forEach(Call)), labelStmt(forEach(Call)),
             ifStmt(eachOf(hasThen(Call), hasElse(Call))),
             forStmt(hasBody(Call)), cxxForRangeStmt(hasBody(Call)),
             whileStmt(hasBody(Call)), doStmt(hasBody(Call))})
      on(Holder, [this](const BoundNodes &Nodes) {
        const auto &Call = *Nodes.getNodeAs<CallExpr>("call");
        if (!isResultOf(Nodes.getNodeAs<CompoundStmt>("block"), Call))
          check(Call);
      });
  }

private:
  /// The last statement of a statement expression gives its value.
  bool isResultOf(const CompoundStmt *Block, const CallExpr &Call) const {
    const auto *Last = Block ? dyn_cast<Expr>(Block->body_back()) : nullptr;
    return Last && Last->IgnoreImplicit()->IgnoreParens() == &Call &&
           !match(stmt(hasParent(stmtExpr())), *Block, ast()).empty();
  }

  void check(const CallExpr &Call) {
    if (!asksForLastError(Call))
      report(Call.getSourceRange(),
             llvm::formatv("the status of {0} is ignored",
                           Call.getDirectCallee()->getNameAsString()))
          .advise("check it, or cast the call to void");
  }
};

} // namespace

CUDA_DEFINE_SYNTAX_RULE(DiscardedStatus)

} // namespace cudalint::syntax
