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
             compoundStmt(forEach(Call)), switchCase(forEach(Call)),
             labelStmt(forEach(Call)),
             ifStmt(eachOf(hasThen(Call), hasElse(Call))),
             forStmt(hasBody(Call)), cxxForRangeStmt(hasBody(Call)),
             whileStmt(hasBody(Call))})
      on(Holder, [this](const BoundNodes &Nodes) {
        check(*Nodes.getNodeAs<CallExpr>("call"));
      });
  }

private:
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
