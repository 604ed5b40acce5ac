#ifndef CUDA_LINT_CHECKS_RULES_RULE_H
#define CUDA_LINT_CHECKS_RULES_RULE_H

#include "checks/Finding.h"
#include "checks/analysis/Options.h"
#include "checks/analysis/device/Observer.h"
#include "checks/analysis/host/Observer.h"
#include "clang/AST/ASTContext.h"
#include <deque>

namespace cudalint {

class Callees;

struct RuleContext {
  const RuleInfo &Info;
  clang::ASTContext &AST;
  const AnalysisOptions &Options;
  std::deque<Finding> &Findings;
  Callees &Known;
};

/// A rule overrides the observer hooks for the facts that it judges.
class Rule : public host::Observer, public device::Observer {
public:
  explicit Rule(const RuleContext &Context) : Context(Context) {}

  /// For purely syntactic rules: called once for each intact function with a
  /// body outside the system headers, template instantiations included.
  virtual void onFunction(const clang::FunctionDecl &Function) {}

protected:
  /// Only the first finding of a rule at one place is kept.
  Finding &report(const clang::Stmt *At, const llvm::Twine &Message) {
    Finding &Added = report(At->getBeginLoc(), Message);
    Added.Range = At->getSourceRange();
    return Added;
  }
  Finding &report(clang::SourceLocation At, const llvm::Twine &Message) {
    return Context.Findings.emplace_back(
        Finding{&Context.Info, At, {}, Message.str()});
  }

  clang::ASTContext &ast() const { return Context.AST; }
  const AnalysisOptions &options() const { return Context.Options; }
  Callees &callees() const { return Context.Known; }

private:
  RuleContext Context;
};

/// Ends the source file of the rule whose class is named Id.
#define CUDA_DEFINE_RULE(Id)                                                   \
  std::unique_ptr<Rule> make##Id(const RuleContext &Context) {                 \
    return std::make_unique<Id>(Context);                                      \
  }

} // namespace cudalint

#endif
