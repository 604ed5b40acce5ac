#ifndef CUDA_LINT_CHECKS_RULES_STATUS_STATUSRULE_H
#define CUDA_LINT_CHECKS_RULES_STATUS_STATUSRULE_H

#include "checks/analysis/Callees.h"
#include "checks/rules/Rule.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint {

using llvm::formatv;

/// Judges how statuses are handled, from the syntax alone.
class StatusRule : public Rule {
public:
  using Rule::Rule;

  void onFunction(const clang::FunctionDecl &Function) final {
    if (!isDeviceOnly(Function))
      forEachPart(*Function.getBody(),
                  [&](const clang::Stmt &Part) { visit(Part); });
  }

protected:
  virtual void visit(const clang::Stmt &Code) = 0;

  static const clang::EnumConstantDecl *constantOf(const clang::Expr *Written) {
    const auto *Name =
        dyn_cast<clang::DeclRefExpr>(Written->IgnoreParenImpCasts());
    return Name ? dyn_cast<clang::EnumConstantDecl>(Name->getDecl()) : nullptr;
  }

  bool asksForLastError(const clang::CallExpr &Made) const {
    const api::Function *Described = callees().description(Made);
    return Described && Described->Does == api::Action::LastError;
  }
};

} // namespace cudalint

#endif
