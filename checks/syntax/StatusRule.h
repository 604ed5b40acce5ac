#ifndef CUDA_LINT_CHECKS_SYNTAX_STATUSRULE_H
#define CUDA_LINT_CHECKS_SYNTAX_STATUSRULE_H

#include "checks/models/Api.h"
#include "checks/syntax/Rule.h"

namespace cudalint::syntax {

/// The library whose status this type holds.
std::optional<api::Library> statusLibrary(clang::QualType Type);

AST_MATCHER(clang::Expr, isStatus) {
  return statusLibrary(Node.getType()).has_value();
}

/// Matches the name of an enumerator, and binds that to "constant".
clang::ast_matchers::internal::Matcher<clang::Expr> namesConstant();

/// Judges how host code handles statuses.
class StatusRule : public Rule {
public:
  explicit StatusRule(const RuleContext &Context);

  bool judges(const clang::FunctionDecl &Function) const final {
    return !isDeviceOnly(Function);
  }

protected:
  bool asksForLastError(const clang::CallExpr &Call) const;
  /// It asks, and that resets the error.
  bool takesLastError(const clang::CallExpr &Call) const;

private:
  /// From an annotation, the configuration or the API tables.
  std::optional<api::Function> describe(const clang::CallExpr &Call) const;

  llvm::StringMap<api::Function> Configured;
};

} // namespace cudalint::syntax

#endif
