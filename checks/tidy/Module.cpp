#include "checks/config/ConfigTree.h"
#include "checks/dialect/HostCompiler.h"
#include "checks/dialect/Sides.h"
#include "checks/dialect/Syntax.h"
#include "checks/dialect/Tolerance.h"
#include "checks/tidy/Lint.h"
#include "checks/tidy/SideFilter.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace clang;

namespace cudalint {
namespace {

std::string pathOf(SourceLocation Loc, const SourceManager &Sources) {
  SmallString<256> Path;
  std::ignore = Sources.getFileManager().getVirtualFileSystem().getRealPath(
      Sources.getFilename(Sources.getFileLoc(Loc)), Path);
  return std::string(Path);
}

/// The macro's first token; empty if it has none.
std::string valueOf(StringRef Macro, Preprocessor &Tokens) {
  const MacroInfo *Info = Tokens.getMacroInfo(Tokens.getIdentifierInfo(Macro));
  return Info && !Info->tokens_empty()
             ? Tokens.getSpelling(Info->tokens().front())
             : "";
}

/// Why the program would not analyse all of the file; empty if it would.
std::string whyUnread(StringRef File, bool Fails, Preprocessor &Tokens) {
  const std::string Value = valueOf(unreadMacro(File, Fails), Tokens);
  std::string Cause;
  llvm::tryGetFromHex(StringRef(Value).substr(1), Cause);
  return Cause;
}

/// Whether the user's code has a device side that this parse does not show.
bool lacksDeviceSide(Preprocessor &Tokens) {
  if (!Tokens.getLangOpts().CUDA ||
      !Tokens.isMacroDefined("CUDA_LINT_TOOLKIT") ||
      Tokens.isMacroDefined("__CUDA_ARCH__"))
    return false;
  const SourceManager &Sources = Tokens.getSourceManager();
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const SrcMgr::ContentCache &Content = Entry.getFile().getContentCache();
    const StringRef Text = Content.getBufferDataIfLoaded().value_or("");
    // A pragma makes the rest of a file a system header.
    if (Content.OrigEntry && mayTestSide(Text) &&
        !Sources.isInSystemHeader(SourceLocation::getFromRawEncoding(
            Entry.getOffset() + Text.size())))
      return true;
  }
  return false;
}

/// clang-tidy hands out no Sema, but the parser is still there to ask.
Sema *semanticsOf(Preprocessor &Tokens) {
  auto *Parsing = static_cast<Parser *>(Tokens.getCodeCompletionHandler());
  return Parsing ? &Parsing->getActions() : nullptr;
}

class RuleCheck;

/// The checks that are on for one translation unit. They share one analysis.
using Team = llvm::MapVector<const RuleInfo *, RuleCheck *>;

/// What clang-tidy's parses of one file share: there is one for each entry in
/// the database, so for each side and architecture.
struct FileState {
  std::string MainFile;
  std::optional<ConfigTree> Configs;
  /// By rule, file and offset. The wording may differ between two parses.
  std::set<std::tuple<const RuleInfo *, std::string, unsigned>> Reported;

  bool isNew(const RuleInfo *Rule, const fixes::FileRange &At) {
    return Reported.emplace(Rule, At.File, At.Offset).second;
  }
};

class RuleCheck : public tidy::ClangTidyCheck {
public:
  RuleCheck(const RuleInfo &Info, tidy::ClangTidyContext *Context,
            std::shared_ptr<Team> Checks, std::shared_ptr<FileState> State)
      : ClangTidyCheck(Info.Name, Context), Info(Info),
        Checks(std::move(Checks)), State(std::move(State)) {}

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (Checks->empty())
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
    Checks->insert({&Info, this});
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Tokens,
                           Preprocessor *) override {
    this->Tokens = Tokens;
    if (Checks->front().second == this)
      poseAsGcc(*Tokens);
    if (Checks->front().second != this || !Tokens->getLangOpts().CUDA)
      return;
    acceptNvccSyntax(*Tokens);
    tolerateWhatNvccAccepts(Tokens->getDiagnostics());
    Filter = &SideFilter::install(*Tokens);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    if (Filter)
      Filter->release(*Match.Context);
    Tree = Match.Context;
  }

  /// Last, so that other checks do not see what the lowering instantiates.
  void onEndOfTranslationUnit() override {
    if (llvm::Error Problem = Tree ? analyse(*std::exchange(Tree, nullptr))
                                   : llvm::Error::success())
      diag("%0", DiagnosticIDs::Error) << toString(std::move(Problem));
  }

private:
  llvm::Error analyse(ASTContext &AST) {
    const SourceManager &Sources = AST.getSourceManager();
    const std::string MainFile =
        pathOf(Sources.getLocForStartOfFile(Sources.getMainFileID()), Sources);
    if (State->MainFile != MainFile || !State->Configs) {
      *State = {MainFile};
      if (llvm::Error Problem =
              ConfigTree::open(MainFile).moveInto(State->Configs))
        return Problem;
    }
    Expected<const Config &> Own = State->Configs->governing(MainFile);
    if (!Own)
      return Own.takeError();
    if (State->Configs->excludes(MainFile))
      return llvm::Error::success();

    ir::Side Compiled = ir::Side::Both;
    if (valueOf(HostSideMacro, *Tokens) == fileMark(MainFile))
      Compiled = ir::Side::Host;
    else if (Tokens->isMacroDefined(DeviceSideMacro))
      Compiled = ir::Side::Device;
    const TreeLint Result(AST, semanticsOf(*Tokens), Compiled,
                          to_vector(llvm::make_first_range(*Checks)),
                          State->Configs->options(*Own));
    for (const Finding &Found : Result.findings())
      if (llvm::Error Problem = reportIfOn(Found, Result))
        return Problem;
    for (const Note &Function : Result.overBudget())
      printOverBudget(Function);

    if (const std::string Cause = whyUnread(MainFile, /*Fails=*/false, *Tokens);
        !Cause.empty())
      llvm::errs() << MainFile << ": remark: not fully analysed: " << Cause
                   << '\n';
    if (const std::string Cause = whyUnread(MainFile, /*Fails=*/true, *Tokens);
        !Cause.empty())
      return llvm::createStringError(
          "'" + MainFile + "' is not fully analysed: " + Cause +
          "; run cuda-lint on it for the remedy, then export again");
    if (Compiled == ir::Side::Both && lacksDeviceSide(*Tokens))
      return llvm::createStringError(
          "the database lacks the device side of '" + MainFile +
          "'; run cuda-lint --export-compile-commands again");
    return llvm::Error::success();
  }

  llvm::Error reportIfOn(const Finding &Found, const TreeLint &Result) {
    const fixes::FileRange At = rangeOf(Found.At);
    Expected<const Config &> Settings =
        State->Configs->governing(At.File, State->MainFile);
    if (!Settings)
      return Settings.takeError();
    RuleCheck &Own = *Checks->lookup(Found.Rule);
    // With a configuration file, a rule must be on both there and here.
    if (!State->Configs->excludes(At.File) &&
        (Settings->File.empty() ||
         llvm::is_contained(Settings->rules(), Found.Rule)) &&
        !Own.isSilenced(Found) && State->isNew(Found.Rule, At))
      Own.report(Found, Result.fixOf(Found),
                 Settings->severity(Found.Rule->Name) == Severity::Error);
    return llvm::Error::success();
  }

  /// No diagnostic, since that would need a rule and could be made an error.
  void printOverBudget(const Note &Function) {
    const fixes::FileRange At = rangeOf(Function.At);
    if (!State->Configs->excludes(At.File) && State->isNew(nullptr, At))
      llvm::errs() << locate(At).getBegin().printToString(
                          Tokens->getSourceManager())
                   << ": remark: the analysis of '" << Function.Text
                   << "' ran out of budget, so faults in it may be missed\n";
  }

  CharSourceRange locate(const fixes::FileRange &Range) {
    const SourceManager &Sources = Tokens->getSourceManager();
    const auto [Known, IsNew] = Files.try_emplace(Range.File);
    if (IsNew)
      if (const auto Entry =
              Sources.getFileManager().getOptionalFileRef(Range.File))
        Known->second = Sources.translateFile(*Entry);
    if (Known->second.isInvalid())
      return {};
    const SourceLocation Begin =
        Sources.getComposedLoc(Known->second, Range.Offset);
    return CharSourceRange::getCharRange(
        Begin, Begin.getLocWithOffset(static_cast<int>(Range.Length)));
  }

  SourceLocation locate(ir::Location At) {
    return At ? locate(rangeOf(At)).getBegin() : SourceLocation();
  }

  void report(const Finding &Found, ArrayRef<fixes::Replacement> Fix,
              bool IsError) {
    std::vector<FixItHint> Hints;
    for (const fixes::Replacement &Each : Fix)
      Hints.push_back(
          FixItHint::CreateReplacement(locate(Each.Old), Each.Text));
    diag(locate(Found.At), "%0",
         IsError ? DiagnosticIDs::Error : DiagnosticIDs::Warning)
        << Found.Message << locate(rangeOf(Found.At)) << ArrayRef(Hints);
    const ir::Module &M = *Found.At.In;
    std::vector<Note> Notes = Found.Notes;
    for (ir::ExpansionId In = M[Found.At.Span].Macro; In; In = M[In].Outer)
      if (!M[In].IsArgument && M[In].Definition)
        Notes.insert(Notes.begin(),
                     {{&M, M[In].Definition},
                      "expanded from macro '" + M[In].Name + "'"});
    for (const Note &Each : Notes)
      diag(locate(Each.At), "%0", DiagnosticIDs::Note) << Each.Text;
  }

  /// clang-tidy would look neither at the calls, nor at all for an error.
  bool isSilenced(const Finding &Found) {
    return isSilenced(Found.At) ||
           llvm::any_of(Found.Calls, [&](ir::Location Call) {
             return Call && isSilenced(Call);
           });
  }

  bool isSilenced(ir::Location At) {
    const ir::Module &M = *At.In;
    bool Silenced = hasComment(locate(At));
    for (ir::ExpansionId In = M[At.Span].Macro; In; In = M[In].Outer)
      for (const ir::SpanId Each : {M[In].Definition, M[In].Use})
        Silenced = Silenced || hasComment(locate(ir::Location{&M, Each}));
    return Silenced;
  }

  bool hasComment(SourceLocation Loc) {
    const DiagnosticStorage NoArguments{};
    SmallVector<tooling::Diagnostic, 0> Ignored;
    return Loc.isValid() &&
           Comments.shouldSuppress(
               DiagnosticsEngine::Warning,
               Diagnostic(&Tokens->getDiagnostics(), Loc, 0, NoArguments, ""),
               Info.Name, Ignored, /*AllowIO=*/true,
               /*EnableNoLintBlocks=*/true);
  }

  const RuleInfo &Info;
  std::shared_ptr<Team> Checks;
  std::shared_ptr<FileState> State;
  Preprocessor *Tokens = nullptr;
  SideFilter *Filter = nullptr;
  ASTContext *Tree = nullptr;
  llvm::StringMap<FileID> Files;
  tidy::NoLintDirectiveHandler Comments;
};

class CudaModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    // Checks live as long as their translation unit, and the team with them.
    auto Current = std::make_shared<std::weak_ptr<Team>>();
    auto State = std::make_shared<FileState>();
    for (const RuleInfo &Info : allRules())
      Factories.registerCheckFactory(
          Info.Name,
          [&Info, Current, State](StringRef, tidy::ClangTidyContext *Context) {
            std::shared_ptr<Team> Checks = Current->lock();
            if (!Checks)
              *Current = Checks = std::make_shared<Team>();
            return std::make_unique<RuleCheck>(Info, Context, Checks, State);
          });
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const tidy::ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds misuse of CUDA.");

} // namespace
} // namespace cudalint
