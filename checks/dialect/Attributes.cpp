#include "checks/dialect/Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

template <typename Attribute> bool restore(Decl &D, StringRef Annotation) {
  for (const auto *Written : D.specific_attrs<AnnotateAttr>())
    if (Written->getAnnotation() == Annotation) {
      D.dropAttr<Attribute>();
      D.addAttr(Attribute::Create(D.getASTContext(), Written->getRange()));
      return true;
    }
  return false;
}

bool runsOnBothSidesUnasked(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Function.isConstexpr() || Function.isDefaulted() ||
         (Method && Method->getParent()->isLambda());
}

class Restorer : public DynamicRecursiveASTVisitor {
public:
  explicit Restorer(const SourceManager &Sources) : Sources(Sources) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || Sources.isInSystemHeader(D->getLocation()))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    const bool Host = restore<CUDAHostAttr>(*Function, "cuda-host");
    const bool Device = restore<CUDADeviceAttr>(*Function, "cuda-device");
    if (!Host && !Device && runsOnBothSidesUnasked(*Function))
      return true;
    if (!Host)
      Function->dropAttr<CUDAHostAttr>();
    if (!Device)
      Function->dropAttr<CUDADeviceAttr>();
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    if (auto *Generic = Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations())
        TraverseDecl(Instance);
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (isa<ParmVarDecl>(Variable))
      return true;
    restore<CUDADeviceAttr>(*Variable, "cuda-device");
    restore<CUDAConstantAttr>(*Variable, "cuda-constant");
    if (restore<CUDASharedAttr>(*Variable, "cuda-shared")) {
      Variable->setTSCSpec(TSCS_unspecified);
      if (Variable->isLocalVarDecl() && Variable->getStorageClass() == SC_None)
        Variable->setStorageClass(SC_Static);
    }
    return true;
  }

private:
  const SourceManager &Sources;
};

} // namespace

void restoreCudaAttributes(ASTContext &Context) {
  TranslationUnitDecl *Whole = Context.getTranslationUnitDecl();
  if (Whole->lookup(&Context.Idents.get("__cuda_lint_dialect")).empty())
    return;
  Restorer Visitor(Context.getSourceManager());
  for (Decl *D : Context.getTraversalScope())
    Visitor.TraverseDecl(D);
}

} // namespace cudalint
