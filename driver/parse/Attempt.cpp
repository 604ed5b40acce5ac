#include "driver/parse/Attempt.h"
#include "checks/dialect/HostCompiler.h"
#include "driver/commands/Flags.h"
#include "driver/parse/BrokenCode.h"
#include "driver/parse/Compiler.h"
#include "driver/parse/DeferredBodies.h"
#include "driver/parse/HiddenCode.h"
#include "driver/parse/Inline.h"
#include "driver/parse/Prefix.h"
#include "driver/parse/SystemBodies.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {
namespace {

struct Task {
  Attempt &Result;
  const Unit &Source;
  ArrayRef<std::string> Chain;
  const ParseSettings &Way;
  const ParseOptions &Options;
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
  Finisher(Task &Work, Preprocessor &Tokens)
      : SystemBodies(Work.Options.SkipSystemBodies), Work(Work),
        Tokens(Tokens) {}

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Called) override {
    SystemBodies::HandleCXXImplicitFunctionInstantiation(Called);
    const bool IsHostOnly = Work.Result.Seen.AsksForSide &&
                            !Work.Source.DeviceFlags.empty() &&
                            !Tokens.isMacroDefined("__CUDA_ARCH__");
    if (Work.Options.DefersBodies && deferBody(*Semantics, *Called, IsHostOnly))
      Work.Result.Log.Deferred.insert(Called);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    ErrorLog &Log = Work.Result.Log;
    Work.Result.Finished = true;
    Log.close();
    const SourceManager &Sources = Context.getSourceManager();
    const auto File =
        Sources.getFileManager().getOptionalFileRef(Work.Chain.back());
    Work.Result.ReadsFile = File && Sources.hasFileInfo(*File);
    Work.Result.Hidden =
        findHiddenCode(Work.Chain, Work.Result.Seen, Work.Source, Tokens);
    if (Work.Source.Guessed && !Log.Errors.empty() && !Log.MissingHeader)
      Work.Result.Cures =
          findCures(Log.Errors.front(), Work.Result.Seen, Work.Source, Tokens);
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
  Preprocessor &Tokens;
};

class Parse : public ASTFrontendAction {
public:
  explicit Parse(Task &Work) : Work(Work) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &Tokens = Compiler.getPreprocessor();
    acceptNvccDialect(Tokens, [this, Apply = Patcher(Tokens, Work.Way.Patches)](
                                  Token &Lexed) mutable {
      Apply(Lexed);
      // Code can be dropped only after an error.
      if (Work.Result.Log.Count > 0)
        Work.Broken.see(Lexed);
    });
    Work.Result.Log.attach(Compiler);
    Tokens.addPPCallbacks(watchUserCode(Tokens, Work.Way.Macros,
                                        Work.PrefixMacros, Work.Result.Seen));
    poseAsGcc(Tokens);
    return std::make_unique<Finisher>(Work, Tokens);
  }

private:
  Task &Work;
};

/// Of this kind, so that it can load a precompiled header.
class HashTokens : public ASTFrontendAction {
public:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Preprocessor &Tokens = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = Tokens.getSourceManager();
    Tokens.SetSuppressIncludeNotFoundError(true);
    poseAsGcc(Tokens);
    Tokens.EnterMainSourceFile();
    Token Next;
    SmallString<64> Storage;
    for (Tokens.Lex(Next); Next.isNot(tok::eof); Tokens.Lex(Next))
      if (!Next.isAnnotation() && !Sources.isInSystemHeader(Next.getLocation()))
        Hash = llvm::hash_combine(
            Hash, Tokens.getSpelling(Next, Storage),
            Sources.getDecomposedExpansionLoc(Next.getLocation()).second);
  }

  llvm::hash_code Hash = 0;
};

std::vector<HeaderList> layersOf(const Unit &Source, const ParseSettings &Way,
                                 const ParseOptions &Options) {
  std::vector<HeaderList> Layers = {preludeOf(Source)};
  if (Way.Hoisted == ParseSettings::StandardLibrary)
    Layers.push_back(commonHeadersOf(Source));
  else if (Way.Hoisted == ParseSettings::SharedLibraries && Options.Prefixes)
    llvm::append_range(Layers, Options.Plan->layers(Source));
  else if (Way.Hoisted != ParseSettings::Nothing)
    Layers.push_back(slowHeadersOf(Source));
  return Layers;
}

struct Setup {
  /// Null if Clang refuses the flags.
  std::unique_ptr<CompilerInstance> Compiler;
  std::optional<Prefix> Ready;
};

std::vector<std::string> flagsWithoutMacros(const Unit &Source,
                                            const ParseSettings &Way) {
  std::vector<std::string> Flags = Source.ClangFlags;
  for (const std::string &Folder : Way.Rivals)
    Flags.insert(Flags.begin(), {"-iquote", Folder, "-I", Folder});
  llvm::append_range(Flags, Way.Flags);
  for (const std::string &Name : Way.Undefined)
    Flags.push_back("-U" + Name);
  return Flags;
}

Setup setUp(const Unit &Source, const ParseSettings &Way,
            const ParseOptions &Options, DiagnosticConsumer &Errors) {
  std::vector<std::string> Flags = flagsWithoutMacros(Source, Way);
  const auto ShowToSystem = [&](llvm::function_ref<bool(StringRef)> IsTested) {
    const size_t Before = Flags.size();
    for (const std::string &Macro : Way.Macros)
      if (const StringRef Name = StringRef(Macro).split('=').first;
          Name != "__CUDA_ARCH__" && IsTested(Name))
        Flags.push_back("-D" + Macro);
    return Flags.size() > Before;
  };
  ShowToSystem(isLibraryMacro);

  const llvm::IntrusiveRefCntPtr<WatchedDisk> Disk =
      Options.Disk ? Options.Disk : new WatchedDisk;
  const std::vector<HeaderList> Layers = layersOf(Source, Way, Options);
  Setup Result;
  if (Options.Prefixes)
    Result.Ready = obtainPrefix(*Options.Prefixes, Flags, Layers, *Disk);
  if (Result.Ready && ShowToSystem([&](StringRef Name) {
        return !isLibraryMacro(Name) &&
               llvm::is_contained(Result.Ready->TestedMacros, Name);
      }))
    Result.Ready = obtainPrefix(*Options.Prefixes, Flags, Layers, *Disk);

  HeaderList Ahead;
  for (const HeaderList &Layer : Layers)
    llvm::append_range(Ahead, Layer);
  std::vector<GeneratedHeader> InMemory = Source.Generated;
  const std::string Hoisted = (DialectFolder + "/hoisted.h").str();
  InMemory.push_back({Hoisted, includeLines(Ahead)});
  if (Source.InlineSource)
    InMemory.push_back({Source.File, readInline(Source, Options).Text});
  Result.Compiler =
      makeCompiler(Flags, Source.File,
                   withDialect(Disk, Source.Directory, InMemory), Errors);
  if (!Result.Compiler)
    return Result;
  PreprocessorOptions &Preprocessing = Result.Compiler->getPreprocessorOpts();
  if (Result.Ready)
    usePrecompiled(*Result.Compiler, Result.Ready->Precompiled.Path);
  else if (Way.Hoisted != ParseSettings::Nothing)
    Preprocessing.Includes.insert(Preprocessing.Includes.begin(), Hoisted);
  for (const std::string &Macro :
       llvm::concat<const std::string>(Way.Internal, Way.Macros))
    Preprocessing.addMacroDef(Macro);
  if (Way.AsClang)
    Preprocessing.addMacroUndef("CUDA_LINT_GCC");
  Result.Compiler->getLangOpts().DelayedTemplateParsing = Way.DelayTemplates;
  return Result;
}

} // namespace

void Attempt::run(const Unit &Source, ArrayRef<std::string> Chain,
                  const ParseSettings &Way, const ParseOptions &Options,
                  llvm::function_ref<bool()> Accept,
                  llvm::function_ref<void(ASTContext &)> Analyse) {
  const auto [Compiler, Ready] = setUp(Source, Way, Options, Log);
  if (!Compiler)
    return;
  Task Work{
      *this,   Source,
      Chain,   Way,
      Options, Ready ? ArrayRef(Ready->TestedMacros) : ArrayRef<std::string>(),
      Accept,  Analyse};
  Parse Action(Work);
  if (Options.Started)
    Options.Started(*Compiler);
  Compiler->ExecuteAction(Action);
  Seen.Skipped.clear();
}

std::vector<std::string> standaloneFlags(const Unit &Source,
                                         const ParseSettings &Way) {
  std::vector<std::string> Flags = flagsWithoutMacros(Source, Way);
  for (const std::string &Macro :
       llvm::concat<const std::string>(Way.Internal, Way.Macros))
    Flags.push_back("-D" + Macro);
  if (Way.AsClang)
    Flags.emplace_back("-UCUDA_LINT_GCC");
  if (Way.DelayTemplates)
    Flags.emplace_back("-fdelayed-template-parsing");
  // The first layer is the prelude, which the flags have already.
  const std::vector<HeaderList> Layers = layersOf(Source, Way, {});
  if (Way.Hoisted != ParseSettings::SharedLibraries)
    for (const HeaderList &Layer : llvm::drop_begin(Layers))
      for (const std::string &Header : Layer)
        llvm::append_values(Flags, "-include", Header);
  return Flags;
}

uint64_t hashUserTokens(const Unit &Source, const ParseSettings &Way,
                        const ParseOptions &Options) {
  DiagnosticConsumer Errors;
  const Setup Made = setUp(Source, Way, Options, Errors);
  HashTokens Action;
  // What could not be preprocessed must not pass for anything else.
  if (!Made.Compiler || !Made.Compiler->ExecuteAction(Action))
    return llvm::hash_combine_range(Way.Internal);
  return Action.Hash;
}

} // namespace cudalint
