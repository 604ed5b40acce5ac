#include "checks/dialect/Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/ParsedAttrInfo.h"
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

/// Makes a local __shared__ variable static, as Clang's own attribute does, but
/// with none of that attribute's further rules.
struct SharedStorage : ParsedAttrInfo {
  SharedStorage() {
    static constexpr Spelling Names[] = {
        {AttributeCommonInfo::AS_GNU, "cuda_lint_shared"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->isLocalVarDecl() &&
        Variable->getStorageClass() == SC_None)
      Variable->setStorageClass(SC_Static);
    return AttributeApplied;
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const ParsedAttrInfoRegistry::Add<SharedStorage>
    Registration("cuda_lint_shared", "");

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
    if (!Host && !Device)
      return true;
    // Clang has put a lambda or a constexpr function on both sides.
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
    restore<CUDASharedAttr>(*Variable, "cuda-shared");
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
