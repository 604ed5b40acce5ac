#include "checks/lower/Lower.h"
#include "checks/lower/Constructs.h"
#include "checks/lower/Cuda.h"
#include "checks/lower/Library.h"
#include "clang/AST/DeclFriend.h"

using namespace clang;

namespace cudalint::lower {
namespace {

bool runsOn(ir::Side Compiled, ir::ExecutionSpace Space) {
  if (Compiled == ir::Side::Both || Space == ir::ExecutionSpace::HostDevice)
    return true;
  return (Space == ir::ExecutionSpace::Host) == (Compiled == ir::Side::Host);
}

/// Declares what the user has defined for the side. Lambdas and local classes
/// are among a function's declarations, so no statement needs a visit.
class DefinitionFinder {
public:
  explicit DefinitionFinder(Context &C) : C(C) {}

  void visit(const Decl *D) {
    if (!D || (!isa<TranslationUnitDecl>(D) && !isUserCode(*D)))
      return;
    if (const auto *Friend = dyn_cast<FriendDecl>(D))
      return visit(Friend->getFriendDecl());
    if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(D))
      return visitInstances(*Generic);
    if (const auto *Generic = dyn_cast<ClassTemplateDecl>(D))
      return visitInstances(*Generic);
    if (const auto *Generic = dyn_cast<VarTemplateDecl>(D))
      return visitInstances(*Generic);
    if (!isa<DeclContext, VarDecl>(D) || D->isTemplated() ||
        !Seen.insert(D).second)
      return;
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      return visitVariable(*Variable);
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      visitFunction(*Function);
    for (const Decl *Inner : cast<DeclContext>(D)->decls())
      visit(Inner);
  }

  std::vector<ir::GlobalId> Startup;

private:
  template <typename Template> void visitInstances(const Template &Generic) {
    if (Seen.insert(Generic.getCanonicalDecl()).second)
      for (const auto *Instance : Generic.specializations())
        for (const Decl *Each : Instance->redecls())
          visit(Each);
  }

  void visitFunction(const FunctionDecl &Function) {
    if (!Function.doesThisDeclarationHaveABody() || Function.isImplicit() ||
        Function.isConsteval() || Function.isDeleted() ||
        isLoweredOnDemand(Function) ||
        !runsOn(C.M.Compiled, executionSpace(Function)))
      return;
    C.Linked.function(Function);
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
      C.Linked.function(Function, Subobject::Base);
  }

  void visitVariable(const VarDecl &Variable) {
    if (!Variable.isFileVarDecl() || definitionOf(Variable) != &Variable)
      return;
    const bool OnHost = memorySpace(Variable) == ir::MemorySpace::Host;
    if (OnHost && C.M.Compiled == ir::Side::Device)
      return;
    // The rest is declared when it is used.
    if (needsStartup(Variable))
      Startup.push_back(C.Linked.global(Variable));
    else if (!OnHost ||
             (Variable.isExternallyVisible() && !Variable.isInline() &&
              (Variable.isOutOfLine() || !Variable.isStaticDataMember())))
      C.Linked.global(Variable);
  }

  Context &C;
  llvm::DenseSet<const Decl *> Seen;
};

void defineInitialiser(Context &C, ir::GlobalId Id, const VarDecl &Variable) {
  // The function that declares such a local initialises it.
  if (!hasInitialiser(Variable) ||
      (Variable.isStaticLocal() && needsStartup(Variable)))
    return;
  C.M[Id].Initialiser = C.Linked.helperFunction(C.M[Id].Is, "initialiser",
                                                ir::FunctionKind::Initialiser);
  Frame F(C, C.M[Id].Initialiser);
  defineWith(F, [&] {
    const Counted One(F);
    initialiseStatic(F, Variable);
  });
}

/// False if the function has no body yet.
bool tryToDefine(Context &C, const Symbols::Declared &Next) {
  const FunctionDecl *Defined = userDefinition(*cast<FunctionDecl>(Next.What));
  if (!Defined)
    return false;
  ir::Function &Made = C.M[Next.Function];
  const FunctionDecl *Pattern = Defined->getTemplateInstantiationPattern();
  Made.IsBroken =
      Defined->isInvalidDecl() || (Pattern && Pattern->isInvalidDecl());
  // A device's tree has the right body of device code. But device code may call
  // a function with no qualifier, such as a constexpr one.
  if (Made.IsBroken || Defined->isDependentContext() ||
      (C.M.Compiled == ir::Side::Host && !runsOn(ir::Side::Host, Made.Space)))
    return true;
  if (!Defined->getBody())
    return false;
  defineFunction(C, Next.Function, *Defined, Next.For);
  return true;
}

} // namespace

ir::Module lowerTree(ASTContext &AST, Sema *Semantics, ir::Side Compiled) {
  ir::Module M;
  M.Compiled = Compiled;
  M.HasPerThreadStreams = hasPerThreadStreams(AST);
  M.Python = pythonCallers(AST);
  Context C(AST, M);
  if (Compiled != ir::Side::Host)
    C.Linked.Semantics = Semantics;
  DefinitionFinder Finder(C);
  for (const Decl *Each : AST.getTraversalScope())
    Finder.visit(Each);

  std::deque<Symbols::Declared> &Queue = C.Linked.Queue;
  std::vector<Symbols::Declared> Bodiless;
  do {
    for (; !Queue.empty(); Queue.pop_front()) {
      const Symbols::Declared Next = Queue.front();
      if (Next.Global)
        defineInitialiser(C, Next.Global, *cast<VarDecl>(Next.What));
      else if (!isUserCode(*Next.What))
        addLibraryCalls(C, Semantics, *cast<FunctionDecl>(Next.What),
                        Next.Function);
      else if (!tryToDefine(C, Next))
        Bodiless.push_back(Next);
    }
    if (Semantics)
      instantiateLibraryCalls(*Semantics);
    std::erase_if(Bodiless,
                  [&](const auto &Each) { return tryToDefine(C, Each); });
  } while (!Queue.empty());

  for (const ir::GlobalId Each : Finder.Startup)
    if (M[Each].Initialiser)
      M.Startup.push_back(M[Each].Initialiser);
  C.TypeTable.addAllFields();
  C.Places.addExcerpts();
  return M;
}

} // namespace cudalint::lower
