#include "driver/parse/Attempt.h"
#include "driver/cache/Prefix.h"
#include "driver/parse/BrokenCode.h"
#include "driver/parse/Compiler.h"
#include "driver/parse/SystemBodies.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {
namespace {

struct Task {
  Attempt &Result;
  const std::set<Patch> &Patches;
  bool SkipSystemBodies;
  ArrayRef<std::string> PrefixMacros;
  llvm::function_ref<bool()> Accept;
  llvm::function_ref<void(ASTContext &)> Analyse;
  BrokenCode Broken;
};

/// Walking the precompiled declarations would load every one of them.
void narrowToUserCode(ASTContext &Context) {
  std::vector<Decl *> Own;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !Context.getSourceManager().isInSystemHeader(D->getLocation()))
      Own.push_back(D);
  Context.setTraversalScope(Own);
}

class Finisher : public SystemBodies {
public:
  explicit Finisher(Task &Work)
      : SystemBodies(Work.SkipSystemBodies), Work(Work) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    ErrorLog &Log = Work.Result.Log;
    Work.Result.Finished = true;
    Log.close();
    if (!Work.Accept())
      return;
    instantiateCallbacks();
    narrowToUserCode(Context);
    if (Log.Count > 0 || !Log.Spoilt.empty())
      Work.Broken.mark(Context, Log.Spoilt);
    Work.Analyse(Context);
  }

private:
  Task &Work;
};

class Parse : public ASTFrontendAction {
public:
  explicit Parse(Task &Work) : Work(Work) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &Tokens = Compiler.getPreprocessor();
    acceptNvccDialect(Tokens, [this, Apply = Patcher(Tokens, Work.Patches)](
                                  Token &Lexed) mutable {
      Apply(Lexed);
      // Code can be dropped only after an error.
      if (Work.Result.Log.Count > 0)
        Work.Broken.see(Lexed);
    });
    Work.Result.Log.attach(Compiler);
    Tokens.addPPCallbacks(
        watchUserCode(Tokens, Work.PrefixMacros, Work.Result.Seen));
    return std::make_unique<Finisher>(Work);
  }

private:
  Task &Work;
};

} // namespace

void Attempt::run(const Unit &Source, const Reading &Way,
                  const ParseOptions &Options,
                  llvm::function_ref<bool()> Accept,
                  llvm::function_ref<void(ASTContext &)> Analyse) {
  std::vector<std::string> Flags = Source.ClangFlags;
  llvm::append_range(Flags, Way.Flags);
  const llvm::IntrusiveRefCntPtr<WatchedDisk> Disk =
      Options.Disk ? Options.Disk : new WatchedDisk;

  std::vector<HeaderList> Layers = {preludeOf(Source)};
  if (Way.Hoisted == Reading::StandardLibrary)
    Layers.push_back(commonHeadersOf(Source));
  else if (Way.Hoisted == Reading::AllLibraries && Options.Prefixes)
    llvm::append_range(Layers, Options.Plan->layers(Source));
  else if (Way.Hoisted == Reading::AllLibraries)
    Layers.push_back(slowHeadersOf(Source));
  const std::optional<Prefix> Ready =
      Options.Prefixes ? obtainPrefix(*Options.Prefixes, Flags, Layers, *Disk)
                       : std::nullopt;

  const std::string Hoisted = (DialectFolder + "/hoisted.h").str();
  HeaderList Ahead;
  for (const HeaderList &Layer : Layers)
    llvm::append_range(Ahead, Layer);
  const std::unique_ptr<CompilerInstance> Compiler = makeCompiler(
      Flags, Source.File,
      withDialect(Disk, Source.Directory, Hoisted, includeLines(Ahead)), Log);
  if (!Compiler)
    return;
  PreprocessorOptions &Preprocessing = Compiler->getPreprocessorOpts();
  if (Ready)
    usePrecompiled(*Compiler, Ready->Precompiled.Path);
  else if (Way.Hoisted != Reading::Nothing)
    Preprocessing.Includes.insert(Preprocessing.Includes.begin(), Hoisted);
  for (const std::string &Macro : Way.Macros)
    Preprocessing.addMacroDef(Macro);
  Compiler->getLangOpts().DelayedTemplateParsing = Way.DelayTemplates;

  Task Work{*this,
            Way.Patches,
            Options.SkipSystemBodies,
            Ready ? ArrayRef(Ready->TestedMacros) : ArrayRef<std::string>(),
            Accept,
            Analyse};
  Parse Action(Work);
  Compiler->ExecuteAction(Action);
  Seen.Skipped.clear();
}

} // namespace cudalint
