#include "driver/parse/SystemBodies.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {

static bool isInSystemHeader(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

bool SystemBodies::shouldSkipFunctionBody(Decl *D) {
  if (!isInSystemHeader(*D))
    return false;
  // Old code defines atomicAdd(double *) and the like, which the toolkit
  // declares only for newer architectures.
  auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function || Function->isTemplated() ||
      !Function->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return SkipAll;
  Replaceable.push_back(Function);
  return true;
}

bool SystemBodies::HandleTopLevelDecl(DeclGroupRef) {
  for (FunctionDecl *Function : Replaceable)
    Function->setHasSkippedBody(false);
  Replaceable.clear();
  return true;
}

static void collectClasses(ArrayRef<TemplateArgument> Arguments,
                           llvm::SetVector<CXXRecordDecl *> &Found) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack)
      collectClasses(Argument.pack_elements(), Found);
    if (Argument.getKind() != TemplateArgument::Type)
      continue;
    auto *Class =
        Argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl();
    if (!Class || !Found.insert(Class))
      continue;
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
        Instance && isInSystemHeader(*Instance))
      collectClasses(Instance->getTemplateArgs().asArray(), Found);
  }
}

void SystemBodies::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *Called) {
  if (!isInSystemHeader(*Called) || Called->isConstexpr())
    return;
  if (const auto *Arguments = Called->getTemplateSpecializationArgs())
    collectClasses(Arguments->asArray(), HandedOver);
  if (const auto *Owner =
          dyn_cast<ClassTemplateSpecializationDecl>(Called->getDeclContext()))
    collectClasses(Owner->getTemplateArgs().asArray(), HandedOver);
}

/// The members of functors, elements and allocators.
static bool isCalledByLibraries(const CXXMethodDecl &Method) {
  return Method.getOverloadedOperator() == OO_Call ||
         isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
         (Method.getIdentifier() &&
          (Method.getName() == "allocate" || Method.getName() == "deallocate"));
}

void SystemBodies::instantiateCallbacks() {
  // The end of the file closed the scope in which builtins are declared.
  Semantics->TUScope = Semantics->getCurScope();
  for (size_t Next = 0; Next < HandedOver.size(); ++Next) {
    const CXXRecordDecl *Class = HandedOver[Next]->getDefinition();
    if (!Class || Class->isInvalidDecl() || isInSystemHeader(*Class))
      continue;
    for (CXXMethodDecl *Method : SmallVector<CXXMethodDecl *>(Class->methods()))
      if (isCalledByLibraries(*Method) && Method->isImplicitlyInstantiable() &&
          Method->isUserProvided() && !Method->isDefined() &&
          !Method->getTrailingRequiresClause()) {
        Semantics->InstantiateFunctionDefinition(Method->getLocation(), Method,
                                                 /*Recursive=*/true);
      }
  }
  Semantics->TUScope = nullptr;
}

} // namespace cudalint
