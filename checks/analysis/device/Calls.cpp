#include "checks/analysis/device/Executor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::device {
namespace {

constexpr unsigned MaxCallDepth = 24;

bool copiesBytes(const CXXMethodDecl &Method) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Method);
  const bool Copies = Constructor ? Constructor->isCopyOrMoveConstructor()
                                  : Method.isCopyAssignmentOperator() ||
                                        Method.isMoveAssignmentOperator();
  return Copies && Method.isTrivial();
}

} // namespace

const Term *Executor::call(const CallExpr &Written) {
  Operands Given{&Written, Written.getDirectCallee()};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Given.Callee);
  ArrayRef<const Expr *> Arguments(Written.getArgs(), Written.getNumArgs());
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Written)) {
    Object = Member->getImplicitObjectArgument();
  } else if (Method && isa<CXXOperatorCallExpr>(Written) &&
             !Method->isExplicitObjectMemberFunction()) {
    Object = Arguments.consume_front();
  } else if (const auto *Static = dyn_cast<MemberExpr>(
                 Written.getCallee()->IgnoreParenImpCasts());
             Static && Method) {
    Object = Static->getBase();
  }
  if (Given.Callee && Given.Callee->getBuiltinID() &&
      Written.isUnevaluatedBuiltinCall(AST))
    return evaluateOther(&Written);

  for (const Expr *Argument : Arguments) {
    Given.Written.push_back(Argument);
    Given.Values.push_back(evaluate(Argument));
  }
  if (Object) {
    Given.ObjectWritten = Object;
    Given.Object = evaluate(Object);
  }

  if (!Given.Callee) {
    if (!Object)
      emit(Event::IndirectCall, &Written, evaluate(Written.getCallee()));
    return unseen(Given, /*MayLock=*/true);
  }
  if (isa<CUDAKernelCallExpr>(Written))
    return unseen(Given, /*MayLock=*/false);
  if (Method && Object && copiesBytes(*Method)) {
    copy(Given.Object, Given.Values[0],
         AST.getCanonicalTagType(Method->getParent()), Object, Arguments[0]);
    return Given.Object;
  }
  if (Method && Object && Method->isVirtual()) {
    const auto *Member =
        dyn_cast<MemberExpr>(Written.getCallee()->IgnoreParens());
    if (!Member || !Member->hasQualifier())
      Given.Callee = Method->getDevirtualizedMethod(Object, false);
    if (!Given.Callee) {
      emit(Event::VirtualCall, &Written, Given.Object);
      return unseen(Given, /*MayLock=*/true);
    }
  }
  return invoke(Given);
}

void Executor::construct(const Term *Address, const CXXConstructExpr &Written) {
  const CXXConstructorDecl *Constructor = Written.getConstructor();
  const QualType Type = Written.getType();
  if (Type->isArrayType()) {
    if (!Constructor->isTrivial())
      store(Address, Type, Make.unknown(), nullptr);
    return;
  }
  if (copiesBytes(*Constructor))
    return copy(Address, evaluate(Written.getArg(0)), Type, nullptr,
                Written.getArg(0));
  if (Written.requiresZeroInitialization() &&
      !Constructor->getParent()->isEmpty())
    store(Address, Type, Make.constant(0), nullptr);
  if (Constructor->isTrivial())
    return;

  Operands Given{&Written, Constructor, Address};
  for (const Expr *Argument : Written.arguments()) {
    Given.Written.push_back(Argument);
    Given.Values.push_back(evaluate(Argument));
  }
  invoke(Given);
}

void Executor::destroy(const VarDecl &Variable) {
  const CXXRecordDecl *Record = Variable.getType()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->hasTrivialDestructor())
    return;
  const FunctionDecl *Destructor = Code.definition(Record->getDestructor());
  const Term *Address = Top->Addresses.lookup(&Variable);
  if (Destructor && Address && Variable.getInit())
    enter(*Destructor, {Variable.getInit(), Destructor, Address});
}

const Term *Executor::closure(const LambdaExpr &Lambda) {
  const Term *Address = allocate(Lambda.getType());
  for (const auto [Field, Init] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    initialise(fieldOf(Address, *Field), Field->getType(), Init);
  return Address;
}

const Term *Executor::invoke(const Operands &Given) {
  if (!step())
    return Make.unknown();
  const FunctionDecl *Callee = Given.Callee;
  const FunctionDecl *Body = Code.definition(Callee);
  if (!Body && Callee->isDefaulted() && Callee->hasBody() &&
      Code.isUserCode(Callee->getLocation()))
    Body = Callee->getDefinition();
  if (Body) {
    bool Recurs = false;
    for (const Frame *Each = Top; Each; Each = Each->Caller)
      Recurs |= Each->Function == Body;
    return Recurs || Top->Depth >= MaxCallDepth
               ? unseen(Given, /*MayLock=*/true)
               : enter(*Body, Given);
  }
  const bool Provided =
      Callee->getBuiltinID() ||
      !Code.isUserCode(Callee->getCanonicalDecl()->getLocation());
  return Provided ? library(Given) : unseen(Given, /*MayLock=*/true);
}

const Term *Executor::enter(const FunctionDecl &Function,
                            const Operands &Given) {
  if (!step())
    return Make.unknown();
  Frame Inner{&Function, Top,
              &Run.Calls.emplace_back(Call{Given.At, Top->Calls}),
              Top->Depth + 1};
  Inner.This = Given.Object;
  for (const auto [Parameter, Value] :
       llvm::zip(Function.parameters(), Given.Values)) {
    const QualType Type = Parameter->getType();
    Inner.Addresses[Parameter] = Type->isReferenceType() || Type->isRecordType()
                                     ? Value
                                     : hold(Value, Type);
  }
  const QualType Result = Function.getReturnType();
  if (!Result->isVoidType())
    Inner.Result = allocate(Result);

  {
    const llvm::SaveAndRestore Outer(Top, &Inner);
    const llvm::SaveAndRestore Entry(Here);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
        Method && Method->getParent()->isLambda() && Inner.This)
      bindCaptures(*Method->getParent());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      runInitialisers(*Constructor);
    run(Function.getBody());
  }
  if (!Inner.Result)
    return Make.constant(0);
  return Result->isRecordType() ? Inner.Result
                                : load(Inner.Result, Result, nullptr);
}

void Executor::bindCaptures(const CXXRecordDecl &Closure) {
  const Term *Object = std::exchange(Top->This, nullptr);
  for (const auto [Field, Capture] :
       llvm::zip(Closure.fields(), Closure.captures())) {
    const QualType Type = Field->getType();
    const Term *Address = fieldOf(Object, *Field);
    if (Type->isReferenceType() || Capture.getCaptureKind() == LCK_This)
      Address = load(Address, Type, nullptr);
    if (Capture.capturesThis())
      Top->This = Address;
    else if (Capture.capturesVariable())
      Top->Addresses[Capture.getCapturedVar()] = Address;
  }
}

void Executor::runInitialisers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const Expr *Init = Each->getInit();
    const Term *Address = Top->This;
    QualType Type = Init->getType();
    if (Each->isBaseInitializer())
      Address = basePart(Address, *Constructor.getParent(),
                         QualType(Each->getBaseClass(), 0));
    if (const FieldDecl *Field = Each->getAnyMember())
      Type = Field->getType();
    if (const FieldDecl *Field = Each->getMember())
      Address = fieldOf(Address, *Field);
    if (const IndirectFieldDecl *Nested = Each->getIndirectMember())
      for (const NamedDecl *Link : Nested->chain())
        Address = fieldOf(Address, *cast<FieldDecl>(Link));
    initialise(Address, Type, Init);
  }
}

/// A call that may do anything that its operands allow.
const Term *Executor::unseen(const Operands &Given, bool MayLock) {
  const QualType Result = Given.At->getType();
  const bool Keeps = Given.At->isGLValue() || !Result->isArithmeticType();
  for (const auto [Written, Value] : llvm::zip(Given.Written, Given.Values)) {
    const Region *In = Value->Target;
    if (In && In->Where == Space::Local && Written->isGLValue() &&
        Written->getType().isConstQualified())
      releasePointees(*In);
    else
      clobber(Value, Keeps && !Result->isVoidType());
  }
  if (Given.Object)
    clobber(Given.Object, Keeps && !Result->isVoidType());
  emit(Event::Opaque, Given.At);
  Locked |= MayLock;
  return resultOf(Given, Make.unknown(nullptr, MayLock ? OnHandshake : 0));
}

/// Gives a value the form that the call's type asks for.
const Term *Executor::resultOf(const Operands &Given, const Term *Value) {
  const QualType Type = Given.At->getType();
  if (Given.At->isGLValue())
    return Make.unknown(Value);
  return Type->isRecordType() ? hold(Value, Type) : typed(Value, Type);
}

} // namespace cudalint::device
