#include "checks/Lint.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;

namespace cudalint {
namespace {

/// The checks that are on for one translation unit. They share one analysis.
using Team = llvm::MapVector<const RuleInfo *, tidy::ClangTidyCheck *>;

class RuleCheck : public tidy::ClangTidyCheck {
public:
  RuleCheck(const RuleInfo &Info, tidy::ClangTidyContext *Context,
            std::shared_ptr<Team> Checks)
      : ClangTidyCheck(Info.Name, Context), Info(Info),
        Checks(std::move(Checks)) {}

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (Checks->empty())
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
    Checks->insert({&Info, this});
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    std::vector<const RuleInfo *> Enabled;
    for (const auto &Member : *Checks)
      Enabled.push_back(Member.first);
    for (const Finding &Found : lint(*Match.Context, Enabled, {}).Findings) {
      tidy::ClangTidyCheck &Owner = *Checks->lookup(Found.Rule);
      Owner.diag(Found.Loc, "%0")
          << Found.Message << Found.Range << ArrayRef(Found.Fixes);
      for (const Note &Each : Found.Notes)
        Owner.diag(Each.Loc, "%0", DiagnosticIDs::Note) << Each.Text;
    }
  }

private:
  const RuleInfo &Info;
  std::shared_ptr<Team> Checks;
};

class CudaModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    // Checks live as long as their translation unit, and the team with them.
    auto Current = std::make_shared<std::weak_ptr<Team>>();
    for (const RuleInfo &Info : allRules())
      Factories.registerCheckFactory(
          Info.Name,
          [&Info, Current](StringRef, tidy::ClangTidyContext *Context) {
            std::shared_ptr<Team> Checks = Current->lock();
            if (!Checks)
              *Current = Checks = std::make_shared<Team>();
            return std::make_unique<RuleCheck>(Info, Context, Checks);
          });
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const tidy::ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds misuse of CUDA.");

} // namespace
} // namespace cudalint
