#include "checks/rules/status/StatusRule.h"

using namespace clang;

namespace cudalint {
namespace {

class WrongStatusConstant : public StatusRule {
public:
  using StatusRule::StatusRule;

  void visit(const Stmt &Code) override {
    if (const auto *Test = dyn_cast<BinaryOperator>(&Code);
        Test && Test->isEqualityOp()) {
      check(Test->getLHS(), Test->getRHS());
      check(Test->getRHS(), Test->getLHS());
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(&Code)) {
      for (const SwitchCase *Each = Switch->getSwitchCaseList(); Each;
           Each = Each->getNextSwitchCase())
        if (const auto *Case = dyn_cast<CaseStmt>(Each))
          check(Switch->getCond(), Case->getLHS());
    }
  }

private:
  /// The runtime took over the driver's numbers.
  static api::Library numbering(api::Library Of) {
    return Of == api::Library::Driver ? api::Library::Runtime : Of;
  }

  void check(const Expr *Status, const Expr *Other) {
    const EnumConstantDecl *Constant = constantOf(Other);
    if (!Constant || Constant->getInitVal() == 0 || constantOf(Status))
      return;
    const auto Returned =
        statusLibrary(Status->IgnoreParenImpCasts()->getType());
    const auto Compared = statusLibrary(
        ast().getCanonicalTagType(cast<EnumDecl>(Constant->getDeclContext())));
    if (Returned && Compared && numbering(*Returned) != numbering(*Compared))
      report(Other, formatv("a status of {0} is compared with '{1}' of {2}, "
                            "where that number means something else",
                            api::displayName(*Returned), Constant->getName(),
                            api::displayName(*Compared)));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongStatusConstant)

} // namespace cudalint
