#include "driver/parse/Parse.h"
#include "driver/dialect/Headers.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cudalint {
namespace {

struct FirstError : DiagnosticConsumer {
  ParseOutcome Outcome;
  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || !Outcome.Cause.empty() ||
        DiagnosticIDs::getCategoryNameFromID(DiagnosticIDs::getCategoryNumberForDiag(Info.getID())) == "Inline Assembly Issue")
      return;
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    Outcome = {FileStatus::Partial, Text.str().str(), "", "pass the flags that the file needs after '--'"};
    if (Info.getLocation().isValid())
      Outcome.Place = Info.getSourceManager().getFileLoc(Info.getLocation()).printToString(Info.getSourceManager());
  }
};

struct Consumer : ASTConsumer {
  llvm::function_ref<void(ASTContext &)> Analyse;
  explicit Consumer(llvm::function_ref<void(ASTContext &)> Analyse) : Analyse(Analyse) {}
  bool shouldSkipFunctionBody(Decl *D) override {
    return D->getASTContext().getSourceManager().isInSystemHeader(D->getLocation());
  }
  void HandleTranslationUnit(ASTContext &Context) override { Analyse(Context); }
};

struct Action : ASTFrontendAction {
  llvm::function_ref<void(ASTContext &)> Analyse;
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Consumer>(Analyse);
  }
};

} // namespace

ParseOutcome parseUnit(const Unit &Source, llvm::function_ref<void(ASTContext &)> Analyse) {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const DialectHeader &Header : dialectHeaders())
    Memory->addFile(DialectFolder + "/" + Header.Name, 0, llvm::MemoryBuffer::getMemBuffer(Header.Text));
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::createPhysicalFileSystem());
  Files->pushOverlay(Memory);
  Files->setCurrentWorkingDirectory(Source.Directory);

  std::vector<const char *> Arguments = {clangProgram().data(), "--driver-mode=g++"};
  for (const std::string &Flag : Source.ClangFlags)
    Arguments.push_back(Flag.c_str());
  Arguments.push_back(Source.File.c_str());
  FirstError Errors;
  DiagnosticOptions DiagnosticSettings;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(*Files, DiagnosticSettings, &Errors, false);
  Options.VFS = Files;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Arguments, Options);
  if (!Invocation) {
    Errors.Outcome.Status = FileStatus::Failed;
    return Errors.Outcome;
  }
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem(Files, &Errors);
  Compiler.createDiagnostics(&Errors, false);
  Action Parse;
  Parse.Analyse = Analyse;
  Compiler.ExecuteAction(Parse);
  return Errors.Outcome;
}

} // namespace cudalint
