#include "checks/syntax/StatusRule.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::syntax {
namespace {

class WrongStatusConstant : public StatusRule {
public:
  explicit WrongStatusConstant(const RuleContext &Context)
      : StatusRule(Context) {
    const auto Status =
        expr(unless(namesConstant()),
             ignoringParenImpCasts(expr(isStatus()).bind("status")));
    const auto Constant = expr(namesConstant()).bind("name");
    const auto Check = [this](const BoundNodes &Nodes) { check(Nodes); };
    on(binaryOperator(hasAnyOperatorName("==", "!="),
                      hasOperands(Status, Constant)),
       Check);
    on(switchStmt(hasCondition(Status),
                  forEachSwitchCase(caseStmt(hasCaseConstant(Constant)))),
       Check);
  }

private:
  /// The runtime took over the driver's numbers.
  static api::Library numbering(api::Library Of) {
    return Of == api::Library::Driver ? api::Library::Runtime : Of;
  }

  void check(const BoundNodes &Nodes) {
    const auto &Constant = *Nodes.getNodeAs<EnumConstantDecl>("constant");
    const auto Returned =
        statusLibrary(Nodes.getNodeAs<Expr>("status")->getType());
    const auto Compared = statusLibrary(
        ast().getCanonicalTagType(cast<EnumDecl>(Constant.getDeclContext())));
    if (Constant.getInitVal() != 0 && Returned && Compared &&
        numbering(*Returned) != numbering(*Compared))
      report(Nodes.getNodeAs<Expr>("name")->getSourceRange(),
             llvm::formatv("a status of {0} is compared with '{1}' of {2}, "
                           "where that number means something else",
                           api::displayName(*Returned), Constant.getName(),
                           api::displayName(*Compared)))
          .advise(llvm::formatv("compare it with a constant of '{0}'",
                                Nodes.getNodeAs<Expr>("status")
                                    ->getType()
                                    .getUnqualifiedType()
                                    .getAsString(ast().getPrintingPolicy())));
  }
};

} // namespace

CUDA_DEFINE_SYNTAX_RULE(WrongStatusConstant)

} // namespace cudalint::syntax
