#include "checks/syntax/Check.h"
#include "checks/syntax/Rule.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include <chrono>
#include <set>

using namespace clang;

namespace cudalint::syntax {

#define CUDA_RULE(...)
#define CUDA_SYNTAX_RULE(Id, ...)                                              \
  std::unique_ptr<Rule> make##Id(const RuleContext &);
#include "checks/Rules.def"

/// Null for a rule that needs execution.
static std::unique_ptr<Rule> makeRule(const RuleContext &Context) {
#define CUDA_RULE(...)
#define CUDA_SYNTAX_RULE(Id, RuleName, ...)                                    \
  if (Context.Info.Name == (RuleName))                                         \
    return make##Id(Context);
#include "checks/Rules.def"
  return nullptr;
}

static void apply(const Rule &Judge, const FunctionDecl &Function) {
  const auto Try = [&](const Stmt &Part) {
    const ASTNodeKind Kind = ASTNodeKind::getFromNode(Part);
    for (const auto &[Matcher, Check] : Judge.patterns())
      // A match costs too much to try where it cannot succeed.
      if (Matcher.getID().first.isBaseOf(Kind))
        for (const BoundNodes &Nodes :
             ast_matchers::match(Matcher, Part, Function.getASTContext()))
          Check(Nodes);
  };
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Each : Constructor->inits()) {
      const auto *Default = dyn_cast<CXXDefaultInitExpr>(Each->getInit());
      forEachPart(Default ? *Default->getExpr() : *Each->getInit(), Try);
    }
  forEachPart(*Function.getBody(), Try);
}

static void keepEachOnce(Findings &Found) {
  std::set<std::tuple<const RuleInfo *, ir::FileId, uint32_t>> Seen;
  std::erase_if(Found.All, [&](const Finding &Each) {
    if (!Each.At)
      return true;
    const ir::Span &At = (*Found.Places)[Each.At.Span];
    return !Seen.emplace(Each.Rule, At.File, At.Offset).second;
  });
}

Findings check(const Functions &Code, ir::Side Compiled,
               ArrayRef<const RuleInfo *> Rules,
               const AnalysisOptions &Options) {
  Findings Found;
  if (Code.empty())
    return Found;
  ASTContext &AST = Code.front()->getASTContext();
  lower::Spans Spans(AST, *Found.Places);
  for (const RuleInfo *Info : Rules) {
    const auto Start = std::chrono::steady_clock::now();
    const std::unique_ptr<Rule> Judge =
        makeRule({*Info, AST, Options, Spans, Found});
    if (!Judge)
      continue;
    for (const FunctionDecl *Function : Code)
      if ((Compiled == ir::Side::Both ||
           isDeviceOnly(*Function) == (Compiled == ir::Side::Device)) &&
          Judge->judges(*Function))
        apply(*Judge, *Function);
    if (Options.TimeRules)
      Found.RuleSeconds[Info->Name] =
          std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                        Start)
              .count();
  }
  keepEachOnce(Found);
  Spans.addExcerpts();
  return Found;
}

} // namespace cudalint::syntax
