#include "checks/analysis/CallGraph.h"
#include "checks/analysis/summary/Origins.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudalint {

CallGraph::CallGraph(const Program &Code, Callees &Known) : Known(Known) {
  llvm::SetVector<const FunctionDecl *> All(llvm::from_range, Code.functions());
  SmallVector<const FunctionDecl *> Left;
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const FunctionDecl *Function = All[Next];
    const Survey Found = surveyFunction(*Function);
    Sizes[Function] = Found.Size;
    if (Found.UsesCuda)
      Left.push_back(Function);
    for (const FunctionDecl *Callee : Found.Calls)
      if (Callee != Function) {
        Callers[Callee].push_back(Function);
        All.insert(Callee);
      }
  }
  while (!Left.empty())
    if (const FunctionDecl *Next = Left.pop_back_val();
        Relevant.insert(Next).second)
      Left.append(Callers.lookup(Next));
}

bool CallGraph::leadsToCuda(const Stmt &Part) {
  auto [Entry, IsNew] = RelevantParts.try_emplace(&Part);
  if (IsNew) {
    Survey Found;
    survey(&Part, Found);
    Entry->second = Found.UsesCuda ||
                    llvm::any_of(Found.Calls, [&](const FunctionDecl *Callee) {
                      return leadsToCuda(*Callee);
                    });
  }
  return Entry->second;
}

CallGraph::Survey CallGraph::surveyFunction(const FunctionDecl &Definition) {
  Survey Found;
  survey(Definition.getBody(), Found);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Member : Constructor->inits())
      survey(Member->getInit(), Found);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition)) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      addDestructor(Field->getType(), Found);
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      addDestructor(Base.getType(), Found);
  }
  return Found;
}

void CallGraph::addCallee(const FunctionDecl *Callee, Survey &Found) {
  if (const FunctionDecl *Definition = Known.body(Callee))
    Found.Calls.insert(Definition);
  else if (Callee &&
           (outerNamespace(*Callee) == "thrust" ||
            outerNamespace(*Callee) == "cub" || Known.summary(*Callee)))
    Found.UsesCuda = true;
}

void CallGraph::addDestructor(QualType Type, Survey &Found) {
  const auto *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
    addCallee(Class->getDestructor(), Found);
}

void CallGraph::surveyCall(const CallExpr &Call, Survey &Found) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (const api::Function *Described = Known.description(Call)) {
    Found.UsesCuda |= Described->From != api::Library::C;
    Mentioned.insert(Described->Does);
    return;
  }
  Found.UsesCuda |= isa<CUDAKernelCallExpr>(Call);
  addCallee(Callee, Found);

  // make_unique and its kin construct their first template argument.
  if (!Callee || !Callee->isInStdNamespace() ||
      !plainName(*Callee).starts_with("make_"))
    return;
  const TemplateArgumentList *Types = Callee->getTemplateSpecializationArgs();
  if (Types && Types->size() > 0 &&
      Types->get(0).getKind() == TemplateArgument::Type)
    if (const auto *Class = Types->get(0).getAsType()->getAsCXXRecordDecl();
        Class && Class->hasDefinition())
      for (const CXXConstructorDecl *Constructor : Class->ctors())
        addCallee(Constructor, Found);
}

void CallGraph::survey(const Stmt *Part, Survey &Found) {
  if (!Part)
    return;
  ++Found.Size;
  if (const auto *Call = dyn_cast<CallExpr>(Part)) {
    surveyCall(*Call, Found);
  } else if (const auto *Made = dyn_cast<CXXConstructExpr>(Part)) {
    addCallee(Made->getConstructor(), Found);
    addDestructor(Made->getType(), Found);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(Part)) {
    if (!Delete->getDestroyedType().isNull())
      addDestructor(Delete->getDestroyedType(), Found);
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Part)) {
    survey(Default->getExpr(), Found);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(Part)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    Found.UsesCuda |= Variable && isSymbol(*Variable) &&
                      !Variable->getType().isConstQualified();
  }
  if (isa<DeclRefExpr, MemberExpr>(Part))
    if (const auto From = Known.origins().of(*cast<Expr>(Part)))
      Found.UsesCuda |= From->kind() != api::Resource::HeapMemory;
  for (const Stmt *Child : Part->children())
    survey(Child, Found);
}

} // namespace cudalint
