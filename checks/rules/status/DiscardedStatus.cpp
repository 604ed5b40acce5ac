#include "checks/rules/status/StatusRule.h"

using namespace clang;

namespace cudalint {
namespace {

class DiscardedStatus : public StatusRule {
public:
  using StatusRule::StatusRule;

  void visit(const Stmt &Code) override {
    for (const Stmt *Each : statementsOf(Code))
      if (const auto *Whole = dyn_cast_or_null<Expr>(Each))
        if (const auto *Made =
                dyn_cast<CallExpr>(Whole->IgnoreImplicit()->IgnoreParens());
            Made && Made->getDirectCallee() && statusLibrary(Made->getType()) &&
            !asksForLastError(*Made))
          report(Made, formatv("the status of {0} is ignored",
                               Made->getDirectCallee()->getNameAsString()))
              .note(Made->getBeginLoc(), "check it, or cast the call to void");
  }

private:
  static SmallVector<const Stmt *> statementsOf(const Stmt &Code) {
    if (const auto *If = dyn_cast<IfStmt>(&Code))
      return {If->getThen(), If->getElse()};
    if (const auto *For = dyn_cast<ForStmt>(&Code))
      return {For->getBody()};
    if (const auto *For = dyn_cast<CXXForRangeStmt>(&Code))
      return {For->getBody()};
    if (const auto *While = dyn_cast<WhileStmt>(&Code))
      return {While->getBody()};
    if (isa<CompoundStmt, SwitchCase, LabelStmt>(Code))
      return SmallVector<const Stmt *>(Code.children());
    return {};
  }
};

} // namespace

CUDA_DEFINE_RULE(DiscardedStatus)

} // namespace cudalint
