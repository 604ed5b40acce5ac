#ifndef CUDA_LINT_CHECKS_SYNTAX_RULE_H
#define CUDA_LINT_CHECKS_SYNTAX_RULE_H

#include "checks/lower/Spans.h"
#include "checks/syntax/Check.h"
#include "clang/ASTMatchers/ASTMatchers.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::syntax {

using clang::ast_matchers::BoundNodes;
using clang::ast_matchers::StatementMatcher;

struct RuleContext {
  const RuleInfo &Info;
  clang::ASTContext &AST;
  const AnalysisOptions &Options;
  lower::Spans &Spans;
  Findings &Found;
};

/// A rule gives its matchers to on() in its constructor. They are tried on each
/// statement and expression of the user's functions, in every instantiation.
class Rule {
public:
  struct Pattern {
    StatementMatcher Matcher;
    std::function<void(const BoundNodes &)> Check;
  };

  explicit Rule(const RuleContext &Context) : Context(Context) {}
  virtual ~Rule() = default;

  virtual bool judges(const clang::FunctionDecl &Function) const {
    return true;
  }
  llvm::ArrayRef<Pattern> patterns() const { return Patterns; }

protected:
  void on(const StatementMatcher &Matcher,
          std::function<void(const BoundNodes &)> Check) {
    Patterns.push_back({Matcher, std::move(Check)});
  }

  ir::Location locate(clang::SourceRange Tokens) {
    return {Context.Found.Places.get(), Context.Spans.of(Tokens)};
  }
  Finding &report(clang::SourceRange At, const llvm::Twine &Message) {
    return Context.Found.All.emplace_back(
        Finding{&Context.Info, locate(At), Message.str()});
  }

  clang::ASTContext &ast() const { return Context.AST; }
  const AnalysisOptions &options() const { return Context.Options; }

private:
  RuleContext Context;
  std::vector<Pattern> Patterns;
};

/// Ends the source file of the rule whose class is named Id.
#define CUDA_DEFINE_SYNTAX_RULE(Id)                                            \
  std::unique_ptr<Rule> make##Id(const RuleContext &Context) {                 \
    return std::make_unique<Id>(Context);                                      \
  }

} // namespace cudalint::syntax

#endif
