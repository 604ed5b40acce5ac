#include "driver/parse/Prefix.h"
#include "driver/parse/Compiler.h"
#include "driver/parse/MacroWatch.h"
#include "driver/parse/SystemBodies.h"
#include "driver/support/Files.h"
#include "driver/support/Hash.h"
#include "driver/support/Serialise.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cudalint {
namespace {

class Writer : public PCHGenerator {
public:
  using PCHGenerator::PCHGenerator;

  void InitializeSema(Sema &Semantics) override {
    PCHGenerator::InitializeSema(Semantics);
    this->Semantics = &Semantics;
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    // These serve only warnings, and every user of the header would load them.
    Semantics->DeclsToCheckForDeferredDiags.clear();
    Semantics->UndefinedButUsed.clear();
    PCHGenerator::HandleTranslationUnit(Context);
  }

private:
  Sema *Semantics = nullptr;
};

class Precompile : public ASTFrontendAction {
public:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // The file of #include lines is gone when the result is used, so it goes
    // in.
    SourceManager &Sources = Compiler.getSourceManager();
    Sources.setFileIsTransient(
        *Sources.getFileEntryRefForID(Sources.getMainFileID()));
    Preprocessor &Tokens = Compiler.getPreprocessor();
    acceptNvccDialect(Tokens);
    Tokens.addPPCallbacks(recordNames(Tokens, IncludedNames, TestedMacros));
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<SystemBodies>(/*SkipAll=*/true));
    Consumers.push_back(std::make_unique<Writer>(
        Tokens, Compiler.getModuleCache(), "", "", Output,
        Compiler.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
  llvm::StringSet<> IncludedNames, TestedMacros;
};

/// Empty if this attempt failed for a reason that need not last.
std::optional<Prefix> build(const Store &Cache, StringRef Key,
                            ArrayRef<std::string> Flags,
                            const HeaderList &Headers,
                            const std::optional<Prefix> &Below) {
  const auto Disk = llvm::makeIntrusiveRefCnt<WatchedDisk>();
  const std::string Source = (DialectFolder + "/prefix-" + Key + ".h").str();
  DiagnosticConsumer Counter;
  const std::unique_ptr<CompilerInstance> Compiler = makeCompiler(
      Flags, Source,
      withDialect(Disk, "/", GeneratedHeader{Source, includeLines(Headers)}),
      Counter);
  if (!Compiler)
    return std::nullopt;
  if (Below)
    usePrecompiled(*Compiler, Below->Precompiled.Path);
  Compiler->getLangOpts().CompilingPCH = true;
  Compiler->getLangOpts().PCHInstantiateTemplates = true;
  Compiler->getPreprocessorOpts().WriteCommentListToPCH = false;
  Precompile Action;
  Compiler->ExecuteAction(Action);

  std::optional<std::vector<Dependency>> Inputs = Disk->dependencies();
  if (!Inputs || !Action.Output->IsComplete)
    return std::nullopt;
  Prefix Built{.Inputs = std::move(*Inputs)};
  if (Counter.getNumErrors() > 0)
    return Built;
  for (const StringRef Name : Action.IncludedNames.keys())
    Built.IncludedNames.push_back(Name.str());
  if (!StringRef(Headers.front()).starts_with("cuda_lint"))
    for (const StringRef Name : Action.TestedMacros.keys())
      Built.TestedMacros.push_back(Name.str());

  // Named by content, since a layer above refers to these very bytes.
  const StringRef Bytes(Action.Output->Data.data(), Action.Output->Data.size());
  const std::string Path = Cache.pathOf(Key, stableHash(Bytes) + ".pch");
  if (errorToBool(writeFile(Path, Bytes)))
    return std::nullopt;
  Built.Precompiled = dependencyOn(Path, Bytes);
  return Built;
}

std::optional<Prefix> load(const Store &Cache, StringRef Key) {
  std::optional<Prefix> Known = unpack<Prefix>(Cache.load(Key).value_or(""));
  if (Known && llvm::all_of(Known->Inputs, isUnchanged) &&
      isUnchanged(Known->Precompiled))
    return Known;
  return std::nullopt;
}

/// An -I folder holds a file by the name of one that the layer includes.
bool isHidden(const Prefix &Layer, ArrayRef<std::string> Flags,
              WatchedDisk &Disk) {
  for (size_t I = 0; I + 1 < Flags.size(); ++I) {
    if (Flags[I] != "-I")
      continue;
    llvm::StringMap<bool> HasTop;
    for (const StringRef Name : Layer.IncludedNames) {
      const auto [Top, IsNew] = HasTop.try_emplace(Name.split('/').first);
      if (IsNew)
        Top->second = !!Disk.status(Flags[I + 1] + "/" + Top->first());
      if (!Top->second)
        continue;
      const auto Status = Disk.status(Flags[I + 1] + "/" + Name);
      if (Status && !Status->isDirectory())
        return true;
    }
  }
  return false;
}

} // namespace

std::optional<Prefix> obtainPrefix(const Store &Cache,
                                   ArrayRef<std::string> ClangFlags,
                                   ArrayRef<HeaderList> Layers,
                                   WatchedDisk &Disk) {
  const std::vector<std::string> Flags = systemFlags(ClangFlags);
  std::optional<Prefix> Whole;
  for (const HeaderList &Headers : Layers) {
    if (Headers.empty())
      continue;
    const std::string Key =
        Cache.key(llvm::join(Flags, "\n") + includeLines(Headers) +
                  (Whole ? Whole->Precompiled.Path : ""));
    std::optional<Prefix> Layer = load(Cache, Key);
    if (!Layer)
      Cache.exclusively(Key, [&] {
        Layer = load(Cache, Key);
        if (Layer)
          return;
        Layer = build(Cache, Key, Flags, Headers, Whole);
        if (Layer)
          Cache.save(Key, pack(*Layer));
      });
    if (!Layer || Layer->Precompiled.Path.empty() ||
        isHidden(*Layer, ClangFlags, Disk))
      break;
    Disk.inherit(Layer->Inputs);
    if (Whole)
      llvm::append_range(Layer->TestedMacros, Whole->TestedMacros);
    Whole = std::move(Layer);
  }
  return Whole;
}

} // namespace cudalint
