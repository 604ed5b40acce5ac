#include "checks/lower/Library.h"
#include "checks/lower/Constructs.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudalint::lower {

void addDestructor(Context &C, QualType Type) {
  const QualType Element = C.AST.getBaseElementType(Type);
  if (needsDestruction(Element))
    if (const CXXDestructorDecl *Found =
            Element->getAsCXXRecordDecl()->getDestructor()) {
      const ir::FunctionId Id = C.Linked.function(*Found);
      C.M[C.TypeTable.of(Element)].Destructor = Id;
    }
}

static bool isCalledByLibraries(const CXXMethodDecl &Method) {
  if (Method.isDeleted() || Method.isTrivial() || Method.isInvalidDecl() ||
      Method.getTrailingRequiresClause())
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Method);
  if (Constructor)
    return Constructor->isDefaultConstructor() ||
           Constructor->isCopyOrMoveConstructor();
  return Method.getOverloadedOperator() == OO_Call ||
         (Method.getIdentifier() &&
          (Method.getName() == "allocate" || Method.getName() == "deallocate"));
}

static void handOver(Context &C, Sema *Semantics,
                     ArrayRef<TemplateArgument> Arguments);

/// A class may stand for a function, as the one that TORCH_FN makes does.
static void addNamedFunctions(Context &C, const CXXRecordDecl &Class) {
  for (const TemplateArgument &Each : templateArguments(Class))
    if (Each.getKind() == TemplateArgument::Declaration)
      if (const auto *Named = dyn_cast<FunctionDecl>(Each.getAsDecl());
          Named && isUserCode(*Named)) {
        const ir::FunctionId Id = C.Linked.function(*Named);
        C.M[C.TypeTable.of(C.AST.getCanonicalTagType(&Class))]
            .Methods.push_back(Id);
      }
}

static void handOver(Context &C, Sema *Semantics, CXXRecordDecl &Class) {
  if (!C.HandedOver.insert(&Class).second)
    return;
  const bool IsOwn = isUserCode(Class);
  // The skipped bodies may have been all that needed the class complete.
  if (Semantics && IsOwn)
    Semantics->isCompleteType(Class.getLocation(),
                              C.AST.getCanonicalTagType(&Class));
  if (!IsOwn) {
    handOver(C, Semantics, templateArguments(Class));
    addNamedFunctions(C, Class);
  }
  if (!hasLayout(Class))
    return;
  const QualType Type = C.AST.getCanonicalTagType(&Class);
  if (Semantics && needsDestruction(Type))
    if (CXXDestructorDecl *Found = Semantics->LookupDestructor(&Class);
        Found && IsOwn && !Found->isDeleted())
      Semantics->MarkFunctionReferenced(Class.getLocation(), Found);
  addDestructor(C, Type);
  if (!IsOwn)
    return;
  if (Semantics)
    Semantics->LookupConstructors(&Class);
  SmallVector<FunctionDecl *> Members;
  for (Decl *Member : Class.decls())
    if (auto *Method = dyn_cast<CXXMethodDecl>(Member);
        Method && isCalledByLibraries(*Method))
      Members.push_back(Method);
    else if (auto *Generic = dyn_cast<FunctionTemplateDecl>(Member);
             Generic &&
             Generic->getAsFunction()->getOverloadedOperator() == OO_Call)
      llvm::append_range(Members, Generic->specializations());
  for (FunctionDecl *Each : Members) {
    if (Semantics)
      Semantics->MarkFunctionReferenced(Class.getLocation(), Each);
    const ir::FunctionId Id = C.Linked.function(*Each);
    C.M[C.TypeTable.of(Type)].Methods.push_back(Id);
  }
}

static void handOver(Context &C, Sema *Semantics,
                     ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Pack)
      handOver(C, Semantics, Each.pack_elements());
    else if (Each.getKind() == TemplateArgument::Type)
      if (CXXRecordDecl *Class = Each.getAsType()
                                     .getNonReferenceType()
                                     ->getBaseElementTypeUnsafe()
                                     ->getAsCXXRecordDecl())
        handOver(C, Semantics, *Class);
}

namespace {

/// What the body of a standard function does with the user's code.
struct Request {
  /// The class to construct. If null, the first operand is called.
  QualType Built;
  /// As references, whose kind gives the value category.
  SmallVector<QualType> Operands;
  /// What the result is converted to. If null, it stays as it is.
  QualType Result;
};

class CallbackMaker {
public:
  CallbackMaker(Context &C, Sema &Semantics, const FunctionDecl &System)
      : C(C), AST(C.AST), Semantics(Semantics), System(System),
        At(System.getLocation()) {}

  ir::FunctionId make(ir::FunctionId For) {
    const Expr *Code = nullptr;
    std::optional<Request> Asked;
    {
      const Sema::SFINAETrap Trap(Semantics);
      Asked = request();
      if (!Asked)
        return {};
      for (const QualType Each : Asked->Operands)
        Operands.push_back(placeholder(Each));
      const ExprResult Made = Asked->Built.isNull()
                                  ? invocation(Asked->Result)
                                  : construction(Asked->Built);
      Code = Semantics.MaybeCreateExprWithCleanups(Made).get();
      if (!Code || Trap.hasErrorOccurred())
        return {};
    }
    return define(For, *Asked, *Code);
  }

private:
  static QualType firstType(ArrayRef<TemplateArgument> Arguments) {
    return !Arguments.empty() &&
                   Arguments[0].getKind() == TemplateArgument::Type
               ? Arguments[0].getAsType()
               : QualType();
  }

  Expr *placeholder(QualType Reference) const {
    return new (AST) OpaqueValueExpr(At, Reference.getNonReferenceType(),
                                     Expr::getValueKindForType(Reference));
  }

  QualType lvalue(QualType Type) const {
    return AST.getLValueReferenceType(Type.getNonReferenceType());
  }

  /// A thread gets copies of its function and its arguments.
  QualType copied(QualType Reference) const {
    const QualType Type = Reference.getNonReferenceType();
    return Type->isArrayType() || Type->isFunctionType()
               ? Reference
               : AST.getRValueReferenceType(Type.getUnqualifiedType());
  }

  std::optional<Request> request() {
    const auto *Owner = dyn_cast<CXXRecordDecl>(System.getDeclContext());
    if (!(Owner ? Owner->isInStdNamespace() : System.isInStdNamespace()))
      return std::nullopt;
    const std::string Name = plainName(System);
    const auto Is = [&](std::initializer_list<StringRef> Names) {
      return llvm::is_contained(Names, Name);
    };
    SmallVector<QualType> Given;
    for (const ParmVarDecl *Each : System.parameters())
      Given.push_back(Each->getType()->isReferenceType()
                          ? Each->getType()
                          : AST.getRValueReferenceType(Each->getType()));
    const QualType OfClass =
        Owner ? firstType(templateArguments(*Owner)) : QualType();

    QualType Built;
    if (Is({"make_unique", "make_shared", "make_optional"}))
      Built = firstType(templateArguments(System));
    else if (Is({"emplace_back", "emplace_front", "push_back", "push_front"}) ||
             (Name == "emplace" && Owner && Owner->getName() == "optional"))
      Built = OfClass;
    if (!Built.isNull())
      return Built->isRecordType() && Semantics.isCompleteType(At, Built)
                 ? std::optional(Request{Built, Given})
                 : std::nullopt;

    if (Given.empty() || !System.isFunctionTemplateSpecialization())
      return std::nullopt;
    if (Is({"thread", "jthread", "async"})) {
      if (Given[0].getNonReferenceType()->isEnumeralType())
        Given.erase(Given.begin());
      return Request{{}, llvm::map_to_vector(Given, [&](QualType T) {
                       return copied(T);
                     })};
    }
    if (Is({"invoke", "call_once"}))
      return Request{{}, {Given.begin() + (Name == "call_once"), Given.end()}};
    if (Name == "for_each" && Given.size() == 3) {
      const Expr *Element = Semantics
                                .BuildUnaryOp(nullptr, At, UO_Deref,
                                              placeholder(lvalue(Given[0])))
                                .get();
      if (!Element)
        return std::nullopt;
      return Request{{},
                     {lvalue(Given[2]),
                      Element->isLValue()
                          ? lvalue(Element->getType())
                          : AST.getRValueReferenceType(Element->getType())},
                     AST.VoidTy};
    }
    if (!Is({"function", "operator="}) || OfClass.isNull() ||
        Owner->getName() != "function" || !OfClass->isFunctionProtoType())
      return std::nullopt;
    const auto &Signature = *OfClass->castAs<FunctionProtoType>();
    Request Call{{}, {lvalue(copied(Given[0]))}, Signature.getReturnType()};
    for (const QualType Each : Signature.param_types())
      Call.Operands.push_back(
          Each->isReferenceType() ? Each : AST.getRValueReferenceType(Each));
    return Call;
  }

  ExprResult construction(QualType Class) {
    SmallVector<Expr *> Arguments = Operands;
    const InitializedEntity Entity =
        InitializedEntity::InitializeNew(At, Class);
    const InitializationKind Kind =
        Arguments.empty() ? InitializationKind::CreateValue(At, At, At)
                          : InitializationKind::CreateDirect(At, At, At);
    return InitializationSequence(Semantics, Entity, Kind, Arguments)
        .Perform(Semantics, Entity, Kind, Arguments);
  }

  ExprResult invocation(QualType Result) {
    if (Operands.empty())
      return ExprError();
    ExprResult Callee = Operands[0];
    SmallVector<Expr *> Arguments(llvm::drop_begin(Operands));
    if (Operands[0]->getType()->isMemberFunctionPointerType() &&
        !Arguments.empty()) {
      Expr *Object = Arguments.front();
      Arguments.erase(Arguments.begin());
      Callee = Semantics.BuildBinOp(
          nullptr, At,
          Object->getType()->isPointerType() ? BO_PtrMemI : BO_PtrMemD, Object,
          Operands[0]);
    }
    if (!Callee.isUsable())
      return ExprError();
    const ExprResult Call =
        Semantics.BuildCallExpr(nullptr, Callee.get(), At, Arguments, At);
    if (!Call.isUsable() || Result.isNull() || Result->isVoidType())
      return Call;
    return Semantics.PerformCopyInitialization(
        InitializedEntity::InitializeResult(At, Result), At, Call);
  }

  ir::FunctionId define(ir::FunctionId For, const Request &Asked,
                        const Expr &Code) {
    const ir::FunctionId Id = C.Linked.helperFunction(
        C.M[For].Is, "callback", ir::FunctionKind::Callback);
    Frame F(C, Id);
    const auto Parameter = [&](QualType Type) {
      ++F.Made.ParameterCount;
      return F.local(Type, {ir::LocalKind::Parameter});
    };
    defineWith(F, [&] {
      const bool Builds = !Asked.Built.isNull();
      const Operand Place =
          Builds ? F.load(Parameter(AST.getPointerType(Asked.Built)))
                 : Operand();
      for (const auto [Type, Name] : llvm::zip(Asked.Operands, Operands))
        F.Bound[cast<OpaqueValueExpr>(Name)] = F.load(Parameter(Type));
      QualType Result = Asked.Result;
      if (Result.isNull())
        Result = Code.isGLValue() ? lvalue(Code.getType()) : Code.getType();
      if (Builds || Result->isVoidType()) {
        evaluateFully(F, Code, Place);
        return;
      }
      F.Made.Result = F.type(Result);
      if (isAggregate(Result))
        F.Result = F.local(Result, {ir::LocalKind::Result});
      returnValue(F, &Code);
    });
    return Id;
  }

  Context &C;
  ASTContext &AST;
  Sema &Semantics;
  const FunctionDecl &System;
  SourceLocation At;
  SmallVector<Expr *> Operands;
};

} // namespace

/// The end of the file closed the scope in which builtins are declared.
static auto reopenScope(Sema &Semantics) {
  return llvm::SaveAndRestore(Semantics.TUScope, Semantics.getCurScope());
}

void addLibraryCalls(Context &C, Sema *Semantics, const FunctionDecl &System,
                     ir::FunctionId Id) {
  const auto *Owner = dyn_cast<CXXRecordDecl>(System.getDeclContext());
  const auto HandOver = [&] {
    handOver(C, Semantics, templateArguments(System));
    if (Owner)
      handOver(C, Semantics, templateArguments(*Owner));
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&System);
        Method && Method->isStatic())
      addNamedFunctions(C, *Owner);
  };
  if (!Semantics)
    return HandOver();
  const auto Scope = reopenScope(*Semantics);
  const ir::FunctionId Callback = CallbackMaker(C, *Semantics, System).make(Id);
  C.M[Id].Callback = Callback;
  HandOver();
}

void instantiateDeferred(Sema &Semantics, const FunctionDecl &Function) {
  auto *Instance = const_cast<FunctionDecl *>(userDefinition(Function));
  if (!Instance || !Instance->hasSkippedBody())
    return;
  const auto Scope = reopenScope(Semantics);
  const DiagnosticErrorTrap Trap(Semantics.getDiagnostics());
  Instance->setHasSkippedBody(false);
  Semantics.InstantiateFunctionDefinition(Instance->getPointOfInstantiation(),
                                          Instance, /*Recursive=*/true);
  if (Trap.hasErrorOccurred())
    Instance->setInvalidDecl();
}

void instantiateLibraryCalls(Sema &Semantics) {
  const auto Scope = reopenScope(Semantics);
  do
    Semantics.PerformPendingInstantiations();
  while (Semantics.DefineUsedVTables());
}

} // namespace cudalint::lower
