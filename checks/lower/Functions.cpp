// What comes before and after a function's statements.

#include "checks/lower/Constructs.h"
#include "checks/lower/Cuda.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;

namespace cudalint::lower {

static void bindParameters(Frame &F, const FunctionDecl &Function) {
  uint32_t Index = 0;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Method && Method->isImplicitObjectMemberFunction())
    F.This = F.load(F.parameter(Index++, Method->getThisType()));
  for (const ParmVarDecl *Each : Function.parameters()) {
    F.IsBroken |= Each->isInvalidDecl();
    F.Made.Locals[Index].Name = Each->getName();
    F.Made.Locals[Index].Span = F.C.Places.of(Each->getLocation());
    F.Variables[Each] = F.parameter(Index++, Each->getType());
    evaluateArrayLengths(F, Each->getOriginalType());
  }
  if (isAggregate(Function.getReturnType()))
    F.Result = F.local(Function.getReturnType(), {ir::LocalKind::Result});
  if (!isLambdaCallOperator(&Function) || !F.This)
    return;
  FieldDecl *Object = nullptr;
  Method->getParent()->getCaptureFields(F.Captures, Object);
  F.Closure = std::exchange(F.This, {});
  if (Object)
    F.This = F.member(F.Closure, *Object);
  if (Object && Object->getType()->isPointerType())
    F.This = F.load(F.This);
}

static void initialiseMember(Frame &F, const CXXRecordDecl &Class,
                             const CXXCtorInitializer &Start) {
  const Counted One(F);
  const Located Here(F, Start.isWritten() ? Start.getSourceRange()
                                          : SourceRange());
  Operand Address = F.This, Holder = F.This;
  QualType Type = F.AST.getCanonicalTagType(&Class);
  Subobject For = F.For;
  if (Start.isBaseInitializer()) {
    Type = QualType(Start.getBaseClass(), 0);
    Address = F.base(F.This, Class, *Type->getAsCXXRecordDecl(),
                     Start.isBaseVirtual());
    For = Subobject::Base;
  } else if (const FieldDecl *Field = Start.getAnyMember()) {
    if (const IndirectFieldDecl *Path = Start.getIndirectMember())
      for (const NamedDecl *Step : Path->chain().drop_back())
        Holder = F.member(Holder, *cast<FieldDecl>(Step));
    Type = Field->getType();
    Address = F.member(Holder, *Field);
    For = Subobject::Complete;
  }
  const llvm::SaveAndRestore Object(F.ObjectOfDefaults, Holder);
  const size_t Depth = F.Scopes.depth();
  initialise(F, Address, Type, *Start.getInit());
  F.Scopes.popTemporaries(Depth);
  destroyLater(F, Address, Type, {Cleanups::OnException}, For);
}

static void beginConstructor(Frame &F, const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  // Its virtual bases are found through the tables.
  if (Class.getNumVBases() > 0)
    storeVirtualTables(F, Class);
  for (const CXXCtorInitializer *Each : Constructor.inits())
    if (Each->isDelegatingInitializer() ||
        (Each->isBaseInitializer() &&
         !(Each->isBaseVirtual() && F.For == Subobject::Base)))
      initialiseMember(F, Class, *Each);
  if (!Constructor.isDelegatingConstructor())
    storeVirtualTables(F, Class);
  for (const CXXCtorInitializer *Each : Constructor.inits())
    if (Each->isAnyMemberInitializer())
      initialiseMember(F, Class, *Each);
}

/// The members and bases are destroyed on every way out of the body.
static void beginDestructor(Frame &F, const CXXRecordDecl &Class) {
  storeVirtualTables(F, Class);
  const auto AddBase = [&](const CXXBaseSpecifier &Base) {
    if (needsDestruction(Base.getType()))
      destroyLater(F,
                   F.base(F.This, Class, *Base.getType()->getAsCXXRecordDecl(),
                          Base.isVirtual()),
                   Base.getType(), {}, Subobject::Base);
  };
  if (F.For == Subobject::Complete)
    llvm::for_each(Class.vbases(), AddBase);
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (!Base.isVirtual())
      AddBase(Base);
  for (const FieldDecl *Field : Class.fields())
    if (!Class.isUnion() && !Field->isAnonymousStructOrUnion() &&
        needsDestruction(Field->getType()))
      destroyLater(F, F.member(F.This, *Field), Field->getType());
}

/// The function that a lambda converts to has an empty body in the tree.
static void invokeLambda(Frame &F, const CXXMethodDecl &Invoker) {
  const CXXRecordDecl &Closure = *Invoker.getParent();
  const FunctionDecl *Callee = Closure.getLambdaCallOperator();
  if (FunctionTemplateDecl *Generic =
          Closure.getDependentLambdaCallOperator()) {
    void *Unused = nullptr;
    Callee = Generic->findSpecialization(templateArguments(Invoker), Unused);
  }
  F.IsBroken |= !Callee;
  if (F.IsBroken)
    return;
  const Operand Value =
      forwardParameters(F, F.C.Linked.function(*Callee),
                        F.local(F.AST.getCanonicalTagType(&Closure)), F.Result,
                        Invoker.getReturnType());
  F.B.end(Opcode::Return, Value ? ArrayRef(Value) : ArrayRef<Operand>());
}

static void functionBody(Frame &F, const FunctionDecl &Function) {
  bindParameters(F, Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Method && Method->isLambdaStaticInvoker())
    return invokeLambda(F, *Method);

  const auto *Try = dyn_cast<CXXTryStmt>(Function.getBody());
  const auto Run = [&] {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      beginConstructor(F, *Constructor);
    else if (isa<CXXDestructorDecl>(Function))
      beginDestructor(F, *Method->getParent());
    statement(F, Try ? Try->getTryBlock() : Function.getBody());
  };
  if (Try)
    tryBlock(F, *Try, Run,
             isa<CXXConstructorDecl, CXXDestructorDecl>(Function));
  else
    Run();
  if (const ir::SpanId End = F.C.Places.of(Function.getBody()->getEndLoc()))
    F.B.At = End;
  F.Scopes.pop(0);
  if (Function.isMain() && !Function.getReturnType()->isVoidType())
    F.B.end(Opcode::Return, F.integer(0, Function.getReturnType()));
}

static uint64_t digestOf(const ir::Module &M, const ir::Function &Body) {
  llvm::SmallVector<uint64_t, 256> Parts;
  for (const ir::Instruction &I : Body.Instructions) {
    Parts.push_back(uint64_t(I.Op));
    for (const Operand &Each : I.Operands)
      if (Each.Kind == ir::OperandKind::Constant)
        Parts.push_back(M.Constants[Each.Index].Bits);
      else if (Each.Kind == ir::OperandKind::Global)
        Parts.push_back(M[M.Globals[Each.Index].Type].Size);
  }
  return llvm::stable_hash_combine(Parts);
}

void defineWith(Frame &F, llvm::function_ref<void()> Body) {
  F.B.At = F.Made.Is.Span;
  Body();
  F.B.end(Opcode::Return);
  connectGotos(F);
  F.Made.IsBroken = F.IsBroken;
  if (F.IsBroken) {
    F.Made.Locals.resize(F.Made.ParameterCount);
    return;
  }
  F.B.finish(F.Made);
  F.Made.Digest = digestOf(F.M, F.Made);
  F.M.Counts.Statements += F.Counts.Statements;
  F.M.Counts.Assembly += F.Counts.Assembly;
  F.M.Counts.OtherOpaque += F.Counts.OtherOpaque;
}

void defineFunction(Context &C, ir::FunctionId Id,
                    const FunctionDecl &Definition, Subobject For) {
  Frame F(C, Id);
  F.Source = &Definition;
  F.For = For;
  if (!Definition.isImplicit())
    F.Made.Extent = C.Places.of(Definition.getSourceRange());
  F.Made.IsOffloaded = isOffloaded(Definition);
  defineWith(F, [&] { functionBody(F, Definition); });
}

} // namespace cudalint::lower
