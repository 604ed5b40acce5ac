// The current stream, the device guard and the layout in a PyTorch extension.

#include "checks/syntax/fixes/Insertion.h"
#include "checks/syntax/fixes/Repairs.h"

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

/// False if there is no place for it.
static bool include(StringRef Header, const FunctionDecl &Function,
                    SourceTexts &Texts, Edits &Into) {
  // It is the same place for every function of the file, so their fixes agree.
  const SourceLocation At = Texts.afterFirstInclude(
      Texts.sources().getExpansionLoc(Function.getLocation()));
  if (At.isValid())
    Into.push_back(
        FixItHint::CreateInsertion(At, ("#include <" + Header + ">\n").str()));
  return At.isValid();
}

/// Where a token is written, unless a macro's body has it.
static SourceLocation writtenAt(SourceLocation Loc,
                                const SourceManager &Sources) {
  for (; Loc.isMacroID(); Loc = Sources.getImmediateSpellingLoc(Loc))
    if (!Sources.isMacroArgExpansion(Loc))
      return {};
  return Loc;
}

/// As it is written, so that all instantiations agree.
static const Stmt *bodyOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? Pattern->getBody() : Function.getBody();
}

Edits useCurrentStream(const FunctionDecl &Function, const NamedDecl &Reported,
                       SourceTexts &Texts) {
  constexpr StringRef Current = "c10::cuda::getCurrentCUDAStream()";
  constexpr unsigned StreamPosition = 3;
  const ASTContext &AST = Function.getASTContext();
  const SourceManager &Sources = Texts.sources();
  // Code that is written for the stable ABI, or knows nothing of PyTorch, must
  // not come to depend on it.
  if (&Reported != &Function || !declares(AST, {"c10", "Device"}))
    return {};
  // A dispatch macro repeats its launches.
  std::map<SourceLocation, FixItHint> Changes;
  bool IsWhole = true;
  forEachStmt(bodyOf(Function), [&](const Stmt &Part) {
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

/// Puts a statement at the start of a function that takes an ATen tensor.
static Edits startWith(const Twine &Statement, const FunctionDecl &Function,
                       const NamedDecl &Reported) {
  const auto *Tensor = dyn_cast<ParmVarDecl>(&Reported);
  const auto *Block = dyn_cast<CompoundStmt>(bodyOf(Function));
  if (!Tensor || !Block || !usesTorch(Function.getASTContext()) ||
      StringRef(Tensor->getType().getCanonicalType().getAsString())
          .contains("stable::"))
    return {};
  return insertStatement(Statement.str(), *Block, nullptr,
                         Function.getASTContext());
}

Edits makeContiguous(const FunctionDecl &Function, const NamedDecl &Reported,
                     SourceTexts &) {
  // To assign to a reference would replace the caller's tensor.
  const auto *Tensor = dyn_cast<ParmVarDecl>(&Reported);
  const CXXRecordDecl *Class =
      Tensor ? Tensor->getType()->getAsCXXRecordDecl() : nullptr;
  if (!Class || Tensor->getType().isConstQualified() ||
      Class->getQualifiedNameAsString() != "at::Tensor")
    return {};
  const StringRef Name = Tensor->getName();
  return startWith(Name + " = " + Name + ".contiguous();", Function, Reported);
}

Edits addDeviceGuard(const FunctionDecl &Function, const NamedDecl &Reported,
                     SourceTexts &Texts) {
  if (!isa<ParmVarDecl>(Reported) ||
      !Texts.mentions("device_guard", Function.getSourceRange()).empty())
    return {};
  // This guard, unlike CUDA's, also takes a tensor that is on the CPU.
  Edits All =
      startWith("const c10::OptionalDeviceGuard device_guard(at::device_of(" +
                    Reported.getName() + "));",
                Function, Reported);
  if (All.empty())
    return {};
  // The parser reads ATen's headers ahead, so it knows more than the build may.
  const auto IsIncluded = [&](StringRef Name) {
    return Texts.includes(bodyOf(Function)->getBeginLoc(), Name);
  };
  if (llvm::none_of(
          std::array{"ATen.h", "DeviceGuard.h", "extension.h", "torch.h"},
          IsIncluded) &&
      !include("ATen/DeviceGuard.h", Function, Texts, All))
    return {};
  return All;
}

} // namespace cudalint::fixes
