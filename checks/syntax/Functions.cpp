#include "checks/syntax/Functions.h"
#include "checks/dialect/Attributes.h"
#include "checks/lower/Spans.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint::syntax {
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
  FunctionCollector() {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || (!isa<TranslationUnitDecl>(D) && !lower::isUserCode(*D)))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        !Function->isDependentContext() && !Function->isInvalidDecl() &&
        !(Function->getASTContext().getDiagnostics().hasErrorOccurred() &&
          holdsError(Function->getBody())))
      Found.insert(Function);
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    if (auto *Generic = Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations())
        TraverseDecl(Instance);
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  llvm::SetVector<const FunctionDecl *> Found;
};

} // namespace

Functions userFunctions(ASTContext &AST) {
  restoreCudaAttributes(AST);
  FunctionCollector Collector;
  for (Decl *D : AST.getTraversalScope())
    Collector.TraverseDecl(D);
  return {Collector.Found.begin(), Collector.Found.end()};
}

void forEachPart(const Stmt &Code,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  Visit(Code);
  const auto *Lambda = dyn_cast<LambdaExpr>(&Code);
  for (const Stmt *Child : Code.children())
    if (Child && !(Lambda && Child == Lambda->getBody()))
      forEachPart(*Child, Visit);
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

StringRef pathOf(FileID Id, const SourceManager &Sources) {
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
  return Entry ? Sources.getFileManager().getCanonicalName(*Entry) : "";
}

} // namespace cudalint::syntax
