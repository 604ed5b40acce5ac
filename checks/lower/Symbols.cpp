#include "checks/lower/Symbols.h"
#include "checks/ir/Printer.h"
#include "checks/lower/Cuda.h"
#include "checks/lower/Library.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint::lower {

const FunctionDecl *userDefinition(const FunctionDecl &Function) {
  const FunctionDecl *Defined = Function.getDefinition();
  return Defined && isUserCode(*Defined) ? Defined : nullptr;
}

const VarDecl *definitionOf(const VarDecl &Variable) {
  if (const VarDecl *Initialised = nullptr;
      Variable.getAnyInitializer(Initialised))
    return Initialised;
  for (const VarDecl *Each : Variable.redecls())
    if (Each->isThisDeclarationADefinition() != VarDecl::DeclarationOnly)
      return Each;
  return nullptr;
}

static ir::Linkage linkageOf(const NamedDecl &Named) {
  if (!Named.isExternallyVisible())
    return ir::Linkage::Internal;
  bool IsInline = Named.hasAttr<WeakAttr>();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named)) {
    IsInline |= Function->isInlined() || Function->isTemplateInstantiation();
  } else {
    const auto &Variable = cast<VarDecl>(Named);
    IsInline |=
        Variable.isInline() || Variable.isStaticLocal() ||
        isTemplateInstantiation(Variable.getTemplateSpecializationKind()) ||
        (Variable.isStaticDataMember() && !Variable.isOutOfLine()) ||
        Variable.isThisDeclarationADefinition() == VarDecl::TentativeDefinition;
  }
  return IsInline ? ir::Linkage::Inline : ir::Linkage::External;
}

ir::Symbol Symbols::describe(GlobalDecl Which, const NamedDecl *Defined) {
  const auto &Named = *cast<NamedDecl>(Which.getDecl());
  const Decl &First = *Named.getCanonicalDecl();
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  ir::Symbol Result{plainName(Named), scopeName(Named), "", linkageOf(Named)};
  Result.IsSystem = !Defined && (!isUserCode(First) ||
                                 (Function && Function->getBuiltinID()));
  if (!Result.IsSystem || Result.Links == ir::Linkage::External)
    Result.Key = Names.ofSymbol(Which);
  if (!Result.IsSystem) {
    Result.Span = Places.of(Named.getLocation());
    // An instance takes the place of its template's definition.
    const FunctionDecl *Pattern =
        Function ? Function->getTemplateInstantiationPattern() : nullptr;
    Result.FirstDeclaration = Places.of(
        Pattern ? Pattern->getFirstDecl()->getLocation() : First.getLocation());
  }
  return Result;
}

static ir::FunctionKind kindOf(const FunctionDecl &Function) {
  if (isa<CXXConstructorDecl>(Function))
    return ir::FunctionKind::Constructor;
  if (isa<CXXDestructorDecl>(Function))
    return ir::FunctionKind::Destructor;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isImplicitObjectMemberFunction()
             ? ir::FunctionKind::Method
             : ir::FunctionKind::Free;
}

static bool neverThrows(const FunctionDecl &Function,
                        const ir::Function &Made) {
  if (!Function.getASTContext().getLangOpts().CPlusPlus ||
      Made.Space == ir::ExecutionSpace::Device ||
      Made.Space == ir::ExecutionSpace::Kernel ||
      (Made.Is.IsSystem && Made.IsExternC) || Function.hasAttr<NoThrowAttr>())
    return true;
  const auto *Prototype = Function.getType()->getAs<FunctionProtoType>();
  if (!Prototype ||
      isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()))
    return isa<CXXDestructorDecl>(Function);
  return Prototype->isNothrow();
}

void Symbols::addSignature(const FunctionDecl &Function, ir::Function &Into) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function)) {
    Into.Owner = TypeTable.of(AST.getCanonicalTagType(Method->getParent()));
    if (Method->isVirtual())
      Into.Signature = Names.signature(*Method);
    if (Method->isImplicitObjectMemberFunction())
      Into.Locals.push_back({ir::LocalKind::Parameter, "this",
                             TypeTable.of(Method->getThisType())});
  }
  for (const ParmVarDecl *Each : Function.parameters())
    Into.Locals.push_back({ir::LocalKind::Parameter, Each->getName().str(),
                           TypeTable.of(Each->getType())});
  Into.ParameterCount = Into.Locals.size();
  Into.Result = TypeTable.of(Function.getReturnType());
  Into.Arguments = TypeTable.arguments(templateArguments(Function));
  // Calls need not fit an old-style declaration, or a builtin's.
  const unsigned Builtin = Function.getBuiltinID();
  Into.IsVariadic =
      Function.isVariadic() ||
      (Builtin && AST.BuiltinInfo.hasCustomTypechecking(Builtin)) ||
      llvm::any_of(Function.redecls(), [](const FunctionDecl *Each) {
        return !Each->hasPrototype();
      });
}

static GlobalDecl variantOf(const FunctionDecl &Function, bool IsBase) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return {Constructor, IsBase ? Ctor_Base : Ctor_Complete};
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
    return {Destructor, IsBase ? Dtor_Base : Dtor_Complete};
  // On the host side, the default would be the name of the launch stub.
  if (Function.hasAttr<CUDAGlobalAttr>())
    return {&Function, KernelReferenceKind::Kernel};
  return &Function;
}

ir::FunctionId Symbols::function(const FunctionDecl &Any, Subobject For) {
  const bool IsBase = For == Subobject::Base &&
                      cast<CXXMethodDecl>(Any).getParent()->getNumVBases() > 0;
  const std::pair Key(cast<Decl>(Any.getCanonicalDecl()),
                      IsBase ? For : Subobject::Complete);
  if (const ir::FunctionId Found = Functions.lookup(Key))
    return Found;
  if (Semantics)
    instantiateDeferred(*Semantics, Any);
  const FunctionDecl *Defined = userDefinition(Any);
  const FunctionDecl &Function = Defined ? *Defined : *Any.getMostRecentDecl();

  ir::Function Made{describe(variantOf(Function, IsBase), Defined),
                    kindOf(Function), executionSpace(Function)};
  addSignature(Function, Made);
  addAttributes(*Any.getMostRecentDecl(), Made);
  Made.IsExternC = Function.isExternC();
  Made.NeverReturns = Function.isNoReturn();
  Made.NeverThrows = neverThrows(Function, Made);
  Made.IsImplicit = Function.isImplicit() || IsBase ||
                    (Function.isDefaulted() && !Function.isUserProvided());

  const ir::FunctionId Id(M.Functions.size());
  M.Functions.push_back(std::move(Made));
  Queue.push_back({&Function, Key.second, Id, {}});
  return Functions[Key] = Id;
}

ir::FunctionId Symbols::intrinsic(ir::Intrinsic Service) {
  ir::FunctionId &Id = Intrinsics[Service];
  if (Id)
    return Id;
  Id = ir::FunctionId(M.Functions.size());
  ir::Function &Made = M.Functions.emplace_back();
  Made.Is.Name = ir::nameOf(Service);
  Made.Service = Service;
  Made.Result = TypeTable.of(AST.VoidTy);
  Made.Is.IsSystem = Made.IsVariadic = true;
  Made.NeverReturns = Service == ir::Intrinsic::Rethrow;
  Made.NeverThrows =
      !Made.NeverReturns && Service != ir::Intrinsic::DynamicCast;
  return Id;
}

ir::GlobalId Symbols::global(const VarDecl &Any) {
  // Each function has its own view of dynamic shared memory.
  const bool IsView =
      Any.isLocalExternDecl() && memorySpace(Any) == ir::MemorySpace::Shared;
  const Decl *Key = IsView ? &Any : Any.getCanonicalDecl();
  if (const ir::GlobalId Found = Globals.lookup(Key))
    return Found;
  const VarDecl *Defined = IsView ? nullptr : definitionOf(Any);
  const VarDecl &Declared = IsView ? Any : *Any.getMostRecentDecl();
  const VarDecl &Variable = Defined ? *Defined : Declared;
  const bool IsOwn = Defined && isUserCode(*Defined);

  ir::Global Made{describe(&Variable, IsOwn ? Defined : nullptr),
                  TypeTable.of(Variable.getType())};
  if (!Variable.isInvalidDecl() &&
      hasLayout(AST.getBaseElementType(Variable.getType())))
    Made.Alignment =
        AST.getDeclAlign(&Variable, /*ForAlignof=*/true).getQuantity();
  Made.Space = memorySpace(Variable);
  Made.IsDefined = IsOwn && !Variable.isInvalidDecl();
  Made.IsConst = Variable.getType().isConstQualified();
  Made.IsThreadLocal = Variable.getTLSKind() != VarDecl::TLS_None &&
                       Made.Space != ir::MemorySpace::Shared;
  if (IsView)
    Made.Is.Links = ir::Linkage::Internal;
  if (IsView || Variable.isStaticLocal())
    if (const auto *Owner = dyn_cast_or_null<FunctionDecl>(
            Variable.getLexicalDeclContext()->getNonClosureAncestor()))
      Made.Owner = function(*Owner);
  if (Made.Owner && Made.Space == ir::MemorySpace::Host &&
      (M[Made.Owner].Space == ir::ExecutionSpace::Device ||
       M[Made.Owner].Space == ir::ExecutionSpace::Kernel))
    Made.Space = ir::MemorySpace::Device;

  const ir::GlobalId Id(M.Globals.size());
  if (Made.IsDefined)
    Queue.push_back({&Variable, Subobject::Complete, {}, Id});
  M.Globals.push_back(std::move(Made));
  return Globals[Key] = Id;
}

static ir::Symbol helperOf(ir::Symbol Owner, const Twine &Role) {
  Owner.Name += ("." + Role).str();
  if (Owner.Key.empty())
    Owner.Links = ir::Linkage::Internal;
  else
    Owner.Key += ("." + Role).str();
  Owner.IsSystem = false;
  return Owner;
}

ir::FunctionId Symbols::helperFunction(const ir::Symbol &Owner, StringRef Role,
                                       ir::FunctionKind Kind) {
  M.Functions.push_back({helperOf(Owner, Role), Kind});
  M.Functions.back().Result = TypeTable.of(AST.VoidTy);
  M.Functions.back().IsImplicit = true;
  return ir::FunctionId(M.Functions.size() - 1);
}

ir::GlobalId Symbols::helperGlobal(const ir::Symbol &Owner, const Twine &Role,
                                   QualType Type) {
  M.Globals.push_back({helperOf(Owner, Role), TypeTable.of(Type)});
  M.Globals.back().IsDefined = true;
  return ir::GlobalId(M.Globals.size() - 1);
}

} // namespace cudalint::lower
