#include "checks/analysis/Program.h"
#include "checks/dialect/Attributes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {
namespace {

bool holdsError(const Stmt *Code) {
  if (!Code)
    return false;
  if (const auto *Value = dyn_cast<Expr>(Code))
    return Value->containsErrors();
  if (const auto *Declarations = dyn_cast<DeclStmt>(Code))
    if (llvm::any_of(Declarations->decls(),
                     [](const Decl *D) { return D->isInvalidDecl(); }))
      return true;
  return llvm::any_of(Code->children(), holdsError);
}

class FunctionCollector : public DynamicRecursiveASTVisitor {
public:
  FunctionCollector(const Program &Code,
                    llvm::SetVector<const FunctionDecl *> &Found)
      : Code(Code), Found(Found) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D ||
        (!isa<TranslationUnitDecl>(D) && !Code.isUserCode(D->getLocation())))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        !Function->isDependentContext() && !Function->isInvalidDecl() &&
        !holdsError(Function->getBody()))
      Found.insert(Function);
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    if (auto *Generic = Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations())
        TraverseDecl(Instance);
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

private:
  const Program &Code;
  llvm::SetVector<const FunctionDecl *> &Found;
};

bool isAnnotated(const Decl &D, StringRef Text) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(), [&](const auto *A) {
    return A->getAnnotation() == Text;
  });
}

} // namespace

Program::Program(ASTContext &Context) : Context(Context) {
  restoreCudaAttributes(Context);
  FunctionCollector Collector(*this, Functions);
  for (Decl *D : Context.getTraversalScope())
    Collector.TraverseDecl(D);
}

bool Program::isUserCode(SourceLocation Loc) const {
  return Loc.isValid() && !Context.getSourceManager().isInSystemHeader(Loc);
}

const FunctionDecl *Program::definition(const FunctionDecl *Function) const {
  const FunctionDecl *Defined = Function ? Function->getDefinition() : nullptr;
  return Functions.contains(Defined) ? Defined : nullptr;
}

void forEachPart(const Stmt &Code,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  Visit(Code);
  if (!isa<LambdaExpr>(Code))
    for (const Stmt *Child : Code.children())
      if (Child)
        forEachPart(*Child, Visit);
}

StringRef bodyText(const FunctionDecl &Function) {
  const ASTContext &AST = Function.getASTContext();
  const SourceManager &Sources = AST.getSourceManager();
  const Stmt *Body = Function.getBody();
  return Body ? Lexer::getSourceText(
                    Sources.getExpansionRange(Body->getSourceRange()), Sources,
                    AST.getLangOpts())
              : "";
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

bool isManaged(const VarDecl &Variable) {
  return isAnnotated(Variable, "cuda-managed");
}

bool isShared(const VarDecl &Variable) {
  return Variable.hasAttr<CUDASharedAttr>() ||
         isAnnotated(Variable, "cuda-shared");
}

bool isSymbol(const VarDecl &Variable) {
  if (!Variable.hasGlobalStorage() || isShared(Variable))
    return false;
  const auto *Device = Variable.getAttr<CUDADeviceAttr>();
  const auto *Constant = Variable.getAttr<CUDAConstantAttr>();
  return (Device && !Device->isImplicit()) ||
         (Constant && !Constant->isImplicit());
}

} // namespace cudalint
