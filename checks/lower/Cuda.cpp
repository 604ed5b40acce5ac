// CUDA's constructs. The dialect's headers turn most qualifiers into
// annotations, and plain Clang has attributes for them, so both are matched.

#include "checks/lower/Cuda.h"
#include "clang/AST/ASTLambda.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/ASTMatchers.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::lower {
namespace {

AST_MATCHER_P(Decl, isAnnotated, StringRef, Text) {
  return llvm::any_of(
      Node.specific_attrs<AnnotateAttr>(),
      [&](const auto *Each) { return Each->getAnnotation() == Text; });
}

AST_MATCHER_P(Decl, hasWrittenAttr, attr::Kind, Kind) {
  return llvm::any_of(Node.attrs(), [&](const Attr *Each) {
    return Each->getKind() == Kind && !Each->isImplicit();
  });
}

AST_MATCHER_P(CUDAKernelCallExpr, hasConfiguration,
              ast_matchers::internal::Matcher<CallExpr>, Inner) {
  return Node.getConfig() && Inner.matches(*Node.getConfig(), Finder, Builder);
}

auto qualified(attr::Kind Kind, StringRef Annotation) {
  return decl(anyOf(hasWrittenAttr(Kind), isAnnotated(Annotation)));
}

/// A match costs too much to try where it cannot succeed.
bool matches(const DeclarationMatcher &Pattern, const Decl &D) {
  return (D.hasAttrs() || isa<VarDecl>(D)) &&
         !match(Pattern, D, D.getASTContext()).empty();
}

uint32_t boundOf(const Expr *Bound, const ASTContext &AST) {
  if (!Bound || Bound->isValueDependent())
    return 0;
  const auto Value = Bound->getIntegerConstantExpr(AST);
  return Value && Value->isStrictlyPositive()
             ? Value->getLimitedValue(UINT32_MAX)
             : 0;
}

std::array<int64_t, 3> extentsOf(const AnnotateAttr &Given,
                                 const ASTContext &AST) {
  std::array<int64_t, 3> Along{Given.args_size() > 0, 1, 1};
  for (const auto [Extent, Each] : llvm::zip(Along, Given.args()))
    Extent = boundOf(Each, AST);
  return llvm::is_contained(Along, 0) ? std::array<int64_t, 3>{} : Along;
}

} // namespace

ir::ExecutionSpace executionSpace(const FunctionDecl &Function) {
  static const DeclarationMatcher Kernel =
                                      functionDecl(hasAttr(attr::CUDAGlobal)),
                                  Device = qualified(attr::CUDADevice,
                                                     "cuda-device"),
                                  Host = qualified(attr::CUDAHost, "cuda-host");
  if (matches(Kernel, Function))
    return ir::ExecutionSpace::Kernel;
  const bool OnHost = matches(Host, Function);
  if (matches(Device, Function))
    return OnHost ? ir::ExecutionSpace::HostDevice : ir::ExecutionSpace::Device;
  // A lambda with no qualifier runs where the function around it does.
  if (!OnHost && isLambdaCallOperator(&Function))
    if (const auto *Outer =
            dyn_cast<FunctionDecl>(Function.getParent()->getParent())) {
      const ir::ExecutionSpace Space = executionSpace(*Outer);
      return Space == ir::ExecutionSpace::Kernel ? ir::ExecutionSpace::Device
                                                 : Space;
    }
  return ir::ExecutionSpace::Host;
}

bool isLoweredOnDemand(const FunctionDecl &Function) {
  return Function.isConstexpr() && !isa<CXXMethodDecl>(Function) &&
         Function.getTemplateSpecializationKind() ==
             TSK_ImplicitInstantiation &&
         executionSpace(Function) == ir::ExecutionSpace::Device;
}

ir::MemorySpace memorySpace(const VarDecl &Variable) {
  // In order: __managed__ implies __device__, and the others allow it.
  static const std::pair<DeclarationMatcher, ir::MemorySpace> Spaces[] = {
      {varDecl(hasAnyName("::threadIdx", "::blockIdx", "::blockDim",
                          "::gridDim", "::warpSize"),
               isExpansionInSystemHeader()),
       ir::MemorySpace::Builtin},
      {qualified(attr::HIPManaged, "cuda-managed"), ir::MemorySpace::Managed},
      {qualified(attr::CUDAShared, "cuda-shared"), ir::MemorySpace::Shared},
      {qualified(attr::CUDAConstant, "cuda-constant"),
       ir::MemorySpace::Constant},
      {qualified(attr::CUDADevice, "cuda-device"), ir::MemorySpace::Device}};
  if (Variable.hasAttrs() || Variable.hasExternalStorage())
    for (const auto &[Pattern, Space] : Spaces)
      if (matches(Pattern, Variable))
        return Space;
  return ir::MemorySpace::Host;
}

void addAttributes(const FunctionDecl &Function, ir::Function &Into) {
  if (const auto *Bounds = Function.getAttr<CUDALaunchBoundsAttr>()) {
    Into.MaxThreads =
        boundOf(Bounds->getMaxThreads(), Function.getASTContext());
    Into.MinBlocks = boundOf(Bounds->getMinBlocks(), Function.getASTContext());
  }
  for (const auto *Each : Function.specific_attrs<AnnotateAttr>()) {
    StringRef Text = Each->getAnnotation();
    if (Text.consume_front("cuda-lint:"))
      Into.Description = Text;
    else if (Text == "cuda-block-size")
      Into.BlockSize = extentsOf(*Each, Function.getASTContext());
    else if (Text.consume_front("cuda-cluster-size")) {
      Into.ClusterSize = extentsOf(*Each, Function.getASTContext());
      Into.GridCountsClusters = Text == "-of-grid";
    }
  }
}

SmallVector<const Expr *, 4> launchConfiguration(const CallExpr &Call,
                                                 ASTContext &AST) {
  // On the device the call has two more arguments, which come first.
  constexpr unsigned Parts = 4;
  static const StatementMatcher Launch = cudaKernelCallExpr(hasConfiguration(
      callExpr(argumentCountAtLeast(Parts)).bind("configuration")));
  // A matcher costs too much to try on every call.
  if (Call.getStmtClass() == Stmt::CUDAKernelCallExprClass)
    if (const auto *Found =
            selectFirst<CallExpr>("configuration", match(Launch, Call, AST)))
      return SmallVector<const Expr *, 4>(
          llvm::drop_begin(Found->arguments(), Found->getNumArgs() - Parts));
  return {};
}

bool hasPerThreadStreams(ASTContext &AST) {
  return AST.Idents.get("CUDA_API_PER_THREAD_DEFAULT_STREAM")
      .hasMacroDefinition();
}

ir::PythonCallers pythonCallers(ASTContext &AST) {
  const auto Says = [&](StringRef Macro) {
    return AST.Idents.get(Macro).hasMacroDefinition();
  };
  return Says("CUDA_LINT_NO_PYTHON_WRAPPERS")    ? ir::PythonCallers::None
         : Says("CUDA_LINT_PYTHON_KEEPS_DEVICE") ? ir::PythonCallers::KeepDevice
                                                 : ir::PythonCallers::Unknown;
}

// The tree lacks the directives that Clang was not asked to read.
bool isOffloaded(const FunctionDecl &Definition) {
  static const llvm::Regex Directive(
      "[Pp]ragma[ \t(\"]+(acc|omp[ \t]+target)[ \t]");
  const ASTContext &AST = Definition.getASTContext();
  const SourceManager &Sources = AST.getSourceManager();
  const StringRef Text = Lexer::getSourceText(
      Sources.getExpansionRange(Definition.getSourceRange()), Sources,
      AST.getLangOpts());
  return (Text.contains(" acc ") || Text.contains("target")) &&
         Directive.match(Text);
}

} // namespace cudalint::lower
