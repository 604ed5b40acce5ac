// The current stream and the device guard of a PyTorch extension.

#include "checks/syntax/fixes/Repairs.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::fixes {

/// Whether the file declares a name, given by its parts, before a place.
static bool declares(const ASTContext &AST, ArrayRef<StringRef> Name,
                     SourceLocation Before = {}) {
  const DeclContext *Scope = AST.getTranslationUnitDecl();
  const NamedDecl *Found = nullptr;
  for (const StringRef Part : Name) {
    const auto All = Scope ? Scope->lookup(&AST.Idents.get(Part))
                           : DeclContext::lookup_result();
    if (All.empty())
      return false;
    Found = All.front();
    Scope = dyn_cast<NamespaceDecl>(Found);
  }
  return Before.isInvalid() || AST.getSourceManager().isBeforeInTranslationUnit(
                                   Found->getLocation(), Before);
}

bool usesTorch(const ASTContext &AST) {
  return declares(AST, {"at", "Tensor"});
}

/// Adds a header after the first #include that no #if
/// governs. False if there is none.
static bool include(StringRef Header, const FunctionDecl &Function,
                    SourceTexts &Texts, Edits &Into) {
  const SourceManager &Sources = Texts.sources();
  const SourceLocation Use = Sources.getExpansionLoc(Function.getLocation());
  const SourceLocation Start =
      Sources.getLocForStartOfFile(Sources.getFileID(Use));
  const StringRef Text = Sources.getBufferData(Sources.getFileID(Use));
  // It is the same for every function of the file, so their fixes agree.
  for (const SourceLocation Each : Texts.mentions("include", {Start, Use})) {
    const size_t Offset = Sources.getFileOffset(Each),
                 End = Text.find('\n', Offset);
    if (!Text.take_front(Offset).rtrim(" \t").ends_with("#") ||
        !Texts.isInEveryBuild(Each, Use) ||
        Text.slice(Offset, End).contains("/*"))
      continue;
    Into.push_back(
        FixItHint::CreateInsertion(Start.getLocWithOffset(End + 1),
                                   ("#include <" + Header + ">\n").str()));
    return true;
  }
  return false;
}

/// Where a token is written, unless a macro's body has it.
static SourceLocation writtenAt(SourceLocation Loc,
                                const SourceManager &Sources) {
  for (; Loc.isMacroID(); Loc = Sources.getImmediateSpellingLoc(Loc))
    if (!Sources.isMacroArgExpansion(Loc))
      return {};
  return Loc;
}

static const FunctionDecl &patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? *Pattern : Function;
}

Edits useCurrentStream(const FunctionDecl &Function, const NamedDecl &Reported,
                       SourceTexts &Texts) {
  constexpr StringRef Current = "c10::cuda::getCurrentCUDAStream()";
  constexpr unsigned StreamPosition = 3;
  const ASTContext &AST = Function.getASTContext();
  const SourceManager &Sources = Texts.sources();
  // Code for the stable ABI must not depend on c10.
  if (&Reported != &Function ||
      (declares(AST, {"torch", "stable"}) && !usesTorch(AST)))
    return {};
  // A dispatch macro repeats its launches.
  std::map<SourceLocation, FixItHint> Changes;
  bool IsWhole = true;
  forEachStmt(patternOf(Function).getBody(), [&](const Stmt &Part) {
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Part);
    if (!Launch)
      return;
    const CallExpr &Config = *Launch->getConfig();
    const auto Given = llvm::count_if(Config.arguments(), [](const Expr *Each) {
      return !Each->isDefaultArgument();
    });
    const Expr *Stream = Given > StreamPosition
                             ? Config.getArg(StreamPosition)->IgnoreImpCasts()
                             : nullptr;
    if (Stream && !isa<IntegerLiteral, CXXNullPtrLiteralExpr>(Stream))
      return;
    const SourceLocation At = writtenAt(
        Stream ? Stream->getExprLoc() : Config.getRParenLoc(), Sources);
    IsWhole &= At.isValid();
    Changes[At] =
        Stream
            ? FixItHint::CreateReplacement(At, Current)
            : FixItHint::CreateInsertion(
                  At,
                  ((Given < StreamPosition ? ", 0, " : ", ") + Current).str());
  });
  Edits All;
  llvm::append_range(All, llvm::make_second_range(Changes));
  if (!IsWhole || All.empty() ||
      !(declares(AST, {"c10", "cuda", "getCurrentCUDAStream"},
                 Function.getLocation()) ||
        include("c10/cuda/CUDAStream.h", Function, Texts, All)))
    return {};
  return All;
}

Edits addDeviceGuard(const FunctionDecl &Function, const NamedDecl &Reported,
                     SourceTexts &Texts) {
  const ASTContext &AST = Function.getASTContext();
  const SourceManager &Sources = Texts.sources();
  const auto *Tensor = dyn_cast<ParmVarDecl>(&Reported);
  const auto *Body = dyn_cast<CompoundStmt>(patternOf(Function).getBody());
  if (!Tensor || !Body || Body->body_empty() || !usesTorch(AST) ||
      !Body->getLBracLoc().isFileID() ||
      StringRef(Tensor->getType().getCanonicalType().getAsString())
          .contains("stable::") ||
      !Texts.mentions("device_guard", Function.getSourceRange()).empty())
    return {};
  // This guard, unlike CUDA's, also takes a tensor that is on the CPU.
  const SourceLocation First =
      Sources.getExpansionLoc(Body->body_front()->getBeginLoc());
  const bool IsOneLine = Sources.getSpellingLineNumber(First) ==
                         Sources.getSpellingLineNumber(Body->getLBracLoc());
  Edits All{FixItHint::CreateInsertion(
      Body->getLBracLoc().getLocWithOffset(1),
      (Twine(IsOneLine ? " " : "\n") +
       (IsOneLine ? "" : Lexer::getIndentationForLine(First, Sources)) +
       "const c10::OptionalDeviceGuard device_guard(at::device_of(" +
       Tensor->getName() + "));")
          .str())};
  if (!declares(AST, {"at", "device_of"}, Function.getLocation()) &&
      !include("ATen/DeviceGuard.h", Function, Texts, All))
    return {};
  return All;
}

} // namespace cudalint::fixes
