#include "checks/Lint.h"
#include "checks/config/Config.h"
#include "checks/dialect/Syntax.h"
#include "checks/dialect/Tolerance.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {
namespace {

std::string pathOf(SourceLocation Loc, const SourceManager &Sources) {
  SmallString<256> Path;
  std::ignore = Sources.getFileManager().getVirtualFileSystem().getRealPath(
      Sources.getFilename(Sources.getFileLoc(Loc)), Path);
  return std::string(Path);
}

class RuleCheck;

/// The checks that are on for one translation unit. They share one analysis.
using Team = llvm::MapVector<const RuleInfo *, RuleCheck *>;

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

  void registerPPCallbacks(const SourceManager &, Preprocessor *Tokens,
                           Preprocessor *) override {
    if (Checks->front().second != this || !Tokens->getLangOpts().CUDA)
      return;
    acceptNvccSyntax(*Tokens);
    tolerateWhatNvccAccepts(Tokens->getDiagnostics());
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    const SourceManager &Sources = *Match.SourceManager;
    const std::string MainFile =
        pathOf(Sources.getLocForStartOfFile(Sources.getMainFileID()), Sources);
    Expected<Config> Settings = readConfig(findConfig(MainFile));
    if (!Settings) {
      diag("%0", DiagnosticIDs::Error) << toString(Settings.takeError());
      return;
    }
    if (Settings->Excludes.covers(MainFile))
      return;
    // With a configuration file, a rule must be on both there and here.
    std::vector<const RuleInfo *> Enabled =
        Settings->rules(Settings->File.empty() ? "*" : "");
    llvm::erase_if(Enabled,
                   [&](auto *Rule) { return !Checks->contains(Rule); });

    for (const Finding &Found :
         lint(*Match.Context, Enabled, Settings->Options).Findings)
      if (!Settings->Excludes.covers(pathOf(Found.Loc, Sources)))
        Checks->lookup(Found.Rule)
            ->report(Found, Sources,
                     Settings->severity(Found.Rule->Name) == Severity::Error);
  }

private:
  void report(const Finding &Found, const SourceManager &Sources,
              bool IsError) {
    // clang-tidy lets no comment silence an error, but a warning it does.
    IsError = IsError && !isSilenced(Found.Loc, Sources);
    // It also drops what begins in a system header's macro, as cublasCreate
    // does.
    diag(Sources.isInSystemMacro(Found.Loc) ? Sources.getFileLoc(Found.Loc)
                                            : Found.Loc,
         "%0", IsError ? DiagnosticIDs::Error : DiagnosticIDs::Warning)
        << Found.Message << Found.Range << ArrayRef(Found.Fixes);
    for (const Note &Each : Found.Notes)
      diag(Each.Loc, "%0", DiagnosticIDs::Note) << Each.Text;
  }

  bool isSilenced(SourceLocation Loc, const SourceManager &Sources) const {
    const DiagnosticStorage NoArguments{};
    SmallVector<tooling::Diagnostic, 0> Ignored;
    return tidy::NoLintDirectiveHandler().shouldSuppress(
        DiagnosticsEngine::Warning,
        Diagnostic(&Sources.getDiagnostics(), Loc, 0, NoArguments, ""),
        Info.Name, Ignored, /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  }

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
