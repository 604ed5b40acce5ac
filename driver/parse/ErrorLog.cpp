#include "driver/parse/ErrorLog.h"
#include "driver/support/Files.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {

static constexpr size_t MaxKeptErrors = 30, ContextBytes = 600;

std::string placeOf(const SourceManager &Sources, SourceLocation At) {
  const PresumedLoc Where = Sources.getPresumedLoc(Sources.getFileLoc(At),
                                                   /*UseLineDirectives=*/false);
  if (Where.isInvalid() || StringRef(Where.getFilename()).starts_with("<"))
    return "";
  return llvm::formatv("{0}:{1}:{2}", realPath(Where.getFilename()),
                       Where.getLine(), Where.getColumn());
}

class ErrorLog::MissingHeaders : public PPCallbacks {
public:
  explicit MissingHeaders(ErrorLog &Log) : Log(Log) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange Range, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File && !Log.MissingHeader)
      Log.MissingHeader = {
          diag::err_pp_file_not_found, ("'" + Name + "' file not found").str(),
          placeOf(Log.Compiler->getSourceManager(), Range.getBegin())};
  }

private:
  ErrorLog &Log;
};

void ErrorLog::attach(CompilerInstance &Attached) {
  Compiler = &Attached;
  Preprocessor &Tokens = Compiler->getPreprocessor();
  // Clang's own error is fatal, and would end all template instantiation.
  Tokens.SetSuppressIncludeNotFoundError(true);
  Tokens.addPPCallbacks(std::make_unique<MissingHeaders>(*this));
}

/// In a library's function body, which is mostly skipped anyway. Libraries are
/// written for nvcc, and Clang's quarrels with them are not the user's.
static bool isLibrarysOwn(const Sema &Semantics, SourceLocation At) {
  const SourceManager &Sources = Semantics.getSourceManager();
  return Sources.isInSystemHeader(At) &&
         llvm::any_of(Semantics.CodeSynthesisContexts, [&](const auto &Step) {
           const auto *Function = dyn_cast_or_null<FunctionDecl>(Step.Entity);
           return Step.Kind == Step.TemplateInstantiation && Function &&
                  !Function->isConstexpr() &&
                  !Function->getReturnType()->getContainedAutoType() &&
                  Sources.isInSystemHeader(Function->getLocation());
         });
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  bool InTemplate = false, InInstantiation = false;
  if (Compiler && Compiler->hasSema()) {
    DeclContext *Context = Compiler->getSema().CurContext;
    InInstantiation = Compiler->getSema().inTemplateInstantiation();
    InTemplate = InInstantiation || (Context && Context->isDependentContext());
    for (; Context; Context = Context->getLexicalParent())
      if (auto *Function = dyn_cast<FunctionDecl>(Context))
        Spoilt.insert(Function);
  }
  const bool InDeferred =
      InInstantiation &&
      Deferred.contains(Compiler->getSema().CodeSynthesisContexts[0].Entity);
  if ((Closed && !InDeferred) ||
      (InInstantiation &&
       isLibrarysOwn(Compiler->getSema(), Info.getLocation())))
    return;
  if (Compiler && Compiler->hasSema())
    suggestPatches(Compiler->getSema(), Info, Patches);
  if (++Count > MaxKeptErrors)
    return;

  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  ParseError &Added =
      Errors.emplace_back(ParseError{.Id = Info.getID(),
                                     .Message = std::string(Message),
                                     .InTemplate = InTemplate,
                                     .InInstantiation = InInstantiation});
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &Sources = Info.getSourceManager();
  Added.Place = placeOf(Sources, Info.getLocation());
  const auto [File, Offset] =
      Sources.getDecomposedExpansionLoc(Info.getLocation());
  Added.InSystemHeader = Sources.isInSystemHeader(Info.getLocation());
  for (SourceLocation At = Info.getLocation(); At.isMacroID() && Compiler;
       At = Sources.getImmediateExpansionRange(At).getBegin())
    Added.InAssertion |= Lexer::getImmediateMacroName(
                             At, Sources, Compiler->getLangOpts()) == "assert";
  Added.Position = {
      Sources.getFilename(Sources.getLocForStartOfFile(File)).str(), Offset};
  Added.Before =
      Sources.getBufferData(File).take_front(Offset).take_back(ContextBytes);
}

static StringRef remedyFor(const ParseError &First) {
  switch (First.Id) {
  case diag::err_pp_file_not_found:
    return "install or generate the header, and name its folder with '-- "
           "-I FOLDER' or in a compilation database (-p)";
  case diag::err_unsupported_bom:
    return "save the file as UTF-8";
  case diag::err_pp_hash_error:
  case diag::err_undeclared_var_use:
  case diag::err_unknown_typename:
    return "if the build defines a macro for this, pass it with '-- -D NAME' "
           "or in a compilation database (-p)";
  default:
    return First.Place.empty()
               ? "check the file's name, and the flags that it is given"
               : "check that nvcc compiles the file, and pass the same flags "
                 "after '--' or in a compilation database (-p)";
  }
}

ParseOutcome ErrorLog::outcome(const AbsentPackage &Absent) const {
  if (!MissingHeader && Errors.empty())
    return {};
  const ParseError &First = MissingHeader ? *MissingHeader : Errors.front();
  if (MissingHeader && llvm::is_contained(Absent.Headers, First.name()))
    return {FileStatus::Partial, Absent.Cause, First.Place, Absent.Remedy};
  return {FileStatus::Partial, First.Message, First.Place,
          remedyFor(First).str()};
}

} // namespace cudalint
