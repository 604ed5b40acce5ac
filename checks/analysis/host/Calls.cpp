// Finding a call's target, and following it or making up for not doing so.

#include "checks/analysis/host/Containers.h"
#include "checks/analysis/host/Runtime.h"
#include "checks/analysis/summary/Summaries.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::host {

static constexpr unsigned MaxCallDepth = 16;
// Steps for a function that leads to no CUDA call: enough for one that computes
// a size, and for the first accesses of one that is given a CUDA pointer.
static constexpr uint64_t HelperSteps = 2'000;
// Steps for all the calls of one function in a translation unit.
static constexpr uint64_t FunctionSteps = 400'000;

/// The outcome of typeid(A) == typeid(B), if the types alone decide it.
static std::optional<bool> compareTypes(const CallExpr &Call, ASTContext &AST) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (!Operator || (Operator->getOperator() != OO_EqualEqual &&
                    Operator->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Each : Call.arguments()) {
    const auto *Id = dyn_cast<CXXTypeidExpr>(Each->IgnoreParenImpCasts());
    if (!Id || Id->isPotentiallyEvaluated())
      return std::nullopt;
    Types.push_back(Id->isTypeOperand() ? Id->getTypeOperand(AST)
                                        : Id->getExprOperand()->getType());
  }
  return AST.hasSameUnqualifiedType(Types[0], Types[1]) ==
         (Operator->getOperator() == OO_EqualEqual);
}

Value Interpreter::evaluateCall(const CallExpr &Call, const Value &Into) {
  if (const std::optional<bool> Outcome = compareTypes(Call, AST))
    return Value::number(*Outcome);
  if (const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    launchChevrons(*Kernel);
    return {};
  }
  Invocation Made{&Call, Call.getDirectCallee()};
  Made.Into = Into;
  ArrayRef<const Expr *> Given(Call.getArgs(), Call.getNumArgs());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  const auto *Member = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  if (Method && isa<CXXOperatorCallExpr>(Call) &&
      !Method->isExplicitObjectMemberFunction())
    Made.This = evaluate(Given.consume_front());
  else if (Method && Member)
    Made.This = evaluate(Member->getBase());
  else if (!Made.Callee)
    Made.Callee = evaluate(Call.getCallee()).Code;
  if (Made.Callee && Made.Callee->getBuiltinID() &&
      Call.isUnevaluatedBuiltinCall(AST))
    return unknown(Call.getType());
  for (const Expr *Each : Given)
    Made.Arguments.push_back({Each, evaluate(Each)});

  if (Method && Method->isVirtual() && !(Member && Member->hasQualifier())) {
    const CXXRecordDecl *Actual = dynamicClass(Made.This);
    if (Actual)
      Made.Callee = Method->getCorrespondingMethodInClass(Actual, true);
    else if (!Method->hasAttr<FinalAttr>())
      return callUnseen(Made);
  }
  if (Method && (Method->isCopyAssignmentOperator() ||
                 Method->isMoveAssignmentOperator())) {
    noteShallowCopy(*Method, Made.Arguments[0].Is, Call);
    if (Method->isTrivial()) {
      copyObject(Made.This, Made.Arguments[0].Is, Call.getType(), &Call);
      return Made.This;
    }
  }
  return invoke(Made);
}

Value Interpreter::invoke(const Invocation &Made) {
  if (!step())
    return {};
  // A kernel that is called through a pointer, with no launch, does not run.
  if (!Made.Callee || Made.Callee->hasAttr<CUDAGlobalAttr>())
    return callUnseen(Made);
  if (const auto *Written = dyn_cast_or_null<CallExpr>(Made.Written))
    if (const api::Function *Described =
            Shared.Known.description(*Made.Callee, Made.Arguments.size()))
      return Runtime(*this).call(*Described, *Written, Made);

  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(Made.Callee);
      Conversion && Conversion->getParent()->isLambda()) {
    Value Code{Value::Function, 0, 1, Made.location()};
    Code.Code = Conversion->getParent()->getLambdaCallOperator();
    Code.TakenOnDevice = onDevice();
    return Code;
  }

  std::optional<Value> Result;
  if (const FunctionDecl *Body = Shared.Known.body(Made.Callee)) {
    Result = tryToEnter(*Body, Made);
  } else if (!Shared.Code.isUserCode(Made.Callee->getLocation()) ||
             Made.Callee->getBuiltinID()) {
    Result = callBuiltin(Made);
    if (!Result)
      Result = Containers(*this).call(Made);
  }
  if (!Result)
    Result = Summaries(*this).apply(Made, callUnseen(Made));
  if (Made.Callee->isNoReturn())
    World.Now = State();
  return *Result;
}

bool Interpreter::isTelling(const Value &Given) const {
  bool Found = Given.Amount.has(Integer::Pitch);
  World.forEachReachable(Given, [&](const Value &Each) {
    Found |= (Each.space() != Space::Unknown && Each.space() != stackSpace()) ||
             World.status(*Each.Target).Is != Status::Live;
  });
  return Found;
}

/// Whether a function for both sides may have another body on the other side.
static bool differsBySide(const FunctionDecl &Body) {
  if (!Body.hasAttr<CUDAHostAttr>() || !Body.hasAttr<CUDADeviceAttr>())
    return false;
  const StringRef Text = bodyText(Body);
  return Text.contains("#if") || Text.contains("NV_IF_");
}

std::optional<Value> Interpreter::tryToEnter(const FunctionDecl &Body,
                                             const Invocation &Made) {
  if (onDevice() != AST.getLangOpts().CUDAIsDevice && differsBySide(Body))
    return std::nullopt;
  for (const CallSite *At = World.Stack; At; At = At->Caller)
    if (At->Callee == &Body)
      return std::nullopt;
  const bool Matters = Shared.Graph.leadsToCuda(Body);
  if (CallDepth >= MaxCallDepth || Shared.Spent.lookup(&Body) > FunctionSteps ||
      (Matters && !onDevice() && Steps > Budget / 2)) {
    // A small function costs less to follow than its absence does.
    constexpr unsigned Small = 64;
    if (CallDepth >= MaxCallDepth || Shared.Graph.size(Body) > Small) {
      Exhausted |= Matters && Steps > Budget / 2;
      return std::nullopt;
    }
  }
  if (Shared.Costly.contains(&Body) && !isTelling(Made.This) &&
      llvm::none_of(Made.Arguments,
                    [&](const Argument &Each) { return isTelling(Each.Is); }))
    return std::nullopt;

  const uint64_t Start = Steps;
  if (Matters || onDevice()) {
    Value Result = enter(Body, Made);
    Shared.Spent[&Body] += Steps - Start;
    return Result;
  }
  State Before = World.Now;
  llvm::SaveAndRestore Limit(StepLimit,
                             std::min(StepLimit, Steps + HelperSteps));
  Value Result = enter(Body, Made);
  Shared.Spent[&Body] += Steps - Start;
  if (Steps <= StepLimit)
    return Result;
  if (Steps - Start >= HelperSteps)
    Shared.Costly.insert(&Body);
  World.Now = std::move(Before);
  return std::nullopt;
}

Value Interpreter::enter(const FunctionDecl &Body, const Invocation &Made) {
  Frame Callee{&Body, Made.This, Made.Into, Cleanups.size()};
  llvm::SaveAndRestore InFrame(Top, &Callee);
  llvm::SaveAndRestore Deeper(CallDepth, CallDepth + 1);
  llvm::SaveAndRestore OnStack(
      World.Stack, static_cast<const CallSite *>(&Sites.emplace_back(
                       CallSite{Made.location(), &Body, World.Stack})));

  const QualType Returns = Body.getReturnType();
  if (!Returns->isVoidType() && !isAggregate(Returns))
    Callee.Result = temporary(Returns, Made.location());
  for (const auto [Index, Parameter] : llvm::enumerate(Body.parameters())) {
    const QualType Type = Parameter->getType();
    const Value Given = Index < Made.Arguments.size() ? Made.Arguments[Index].Is
                                                      : unknown(Type);
    if (Type->isReferenceType() || isAggregate(Type))
      Callee.Variables[Parameter] = Given;
    else
      poke(variable(*Parameter), Type, Given);
    if (const Object *Copy = Callee.Variables[Parameter].Target;
        Copy && !Type->isReferenceType())
      Copy->Parameter = Parameter;
  }
  for (const Argument &Extra :
       llvm::drop_begin(Made.Arguments, std::min<size_t>(Made.Arguments.size(),
                                                         Body.getNumParams())))
    World.escape(Extra.Is);

  const auto *Method = dyn_cast<CXXMethodDecl>(&Body);
  if (Method && Method->getParent()->isLambda())
    bindCaptures(*Method->getParent());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Body))
    initialiseMembers(*Constructor);
  if (Body.isMain() && WholeProgram)
    constructGlobals();
  executeScoped(Body.getBody());
  World.join(std::move(Callee.Returned));
  if (isa<CXXDestructorDecl>(Body))
    destroyMembers(*Method->getParent(), Made.This, Body.getBodyRBrace());
  for (const auto &[Address, At] : Callee.Lent)
    if (const Value Kept = World.read(Address, PointerSize).Is;
        isOwnVariable(Kept))
      tell(&Observer::onDeparture, {At, Kept});
  if (Steps <= StepLimit && Made.location().isValid())
    Shared.Followed.insert(&Body);

  const Value Result = Returns->isVoidType() || isAggregate(Returns)
                           ? Made.Into
                           : peek(Callee.Result, Returns);
  auto NoteReturned = [&](const Value &Each) {
    Each.Target->ReturnedBy = World.Stack;
  };
  if (Result.Target && World.Now.Reachable && !onDevice())
    World.forEachReachable(Result, NoteReturned);
  if (World.Now.Reachable)
    for (const Object *Each : Callee.Owned)
      if (World.exists(*Each) && Each != Callee.Result.Target)
        World.destroy(*Each);
  return Result;
}

void Interpreter::bindCaptures(const CXXRecordDecl &Closure) {
  const Value Captures = Top->This;
  for (const auto [Capture, Field] :
       llvm::zip(Closure.captures(), Closure.fields())) {
    Value Address = member(Captures, *Field);
    if (Field->getType()->isReferenceType() ||
        Capture.getCaptureKind() == LCK_This)
      Address = peek(Address, Field->getType());
    if (Capture.capturesThis())
      Top->This = Address;
    else if (Capture.capturesVariable())
      Top->Variables[Capture.getCapturedVar()] = Address;
  }
}

Value Interpreter::forward(const FunctionDecl &Callee, const Value &This,
                           ArrayRef<Argument> Arguments, const Expr *Written,
                           const Value &Into) {
  Invocation Made{Written, &Callee, This};
  Made.Into = Into;
  for (const auto [Index, Parameter] : llvm::enumerate(Callee.parameters())) {
    if (Index >= Arguments.size()) {
      Made.Arguments.push_back({Written, unknown(Parameter->getType())});
      continue;
    }
    Argument Given = Arguments[Index];
    const QualType Has = Given.Written->getType(), Wants = Parameter->getType();
    const bool Same =
        AST.hasSameUnqualifiedType(Has, Wants.getNonReferenceType());
    const bool IsAddress = Given.Written->isGLValue();
    if (Has->isScalarType() && Wants->isScalarType()) {
      Given.Is = IsAddress ? peek(Given.Is, Has) : Given.Is;
    } else if (!Same || !(IsAddress || isAggregate(Has)) ||
               (!Wants->isReferenceType() && Has.isDestructedType())) {
      World.escape(Given.Is);
      Given.Is = unknown(Wants);
    } else if (!Wants->isReferenceType()) {
      const Value Copy = temporary(Has, Written->getBeginLoc());
      World.copy(Copy, Given.Is, sizeOf(Has));
      Given.Is = Copy;
    }
    Made.Arguments.push_back(Given);
  }
  return invoke(Made);
}

static bool isWritableThrough(QualType Type) {
  const bool Refers = Type->isPointerType() || Type->isReferenceType();
  return !Refers || !Type->getPointeeType().isConstQualified();
}

/// Whether a library function may run code of the user's that it is given.
static bool isCallable(const Argument &Given) {
  const auto *Class = Given.Written->getType()->getAsCXXRecordDecl();
  return Class ? Class->isLambda()
               : Given.Is.Is == Value::Function &&
                     !Given.Is.Code->isInStdNamespace();
}

/// Whether a library's method runs, or waits for, code that it was given
/// before.
static bool runsStoredCode(const CXXMethodDecl &Method) {
  const StringRef Class = plainName(*Method.getParent());
  if (Method.getOverloadedOperator() == OO_Call)
    return llvm::is_contained({"function", "move_only_function", "_Bind",
                               "packaged_task", "reference_wrapper"},
                              Class);
  const StringRef Name = plainName(Method);
  return Name == "join" || Name.starts_with("wait") ||
         (Name == "get" && Class.ends_with("future"));
}

void Interpreter::forgetWorld(bool PrivateGlobalsToo) {
  UnseenCodeRan = true;
  SkippedCodeRan |= PrivateGlobalsToo;
  for (const Object *Each : SharedGlobals)
    World.escape(Value::pointer(*Each));
  if (PrivateGlobalsToo)
    for (const Object *Each : PrivateGlobals)
      World.escape(Value::pointer(*Each));
}

Value Interpreter::callUnseen(const Invocation &Made) {
  const FunctionDecl *Callee = Made.Callee;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const FunctionDecl *Body = Shared.Known.body(Callee);
  const bool IsLibrary =
      Callee && (Callee->getBuiltinID() ||
                 !Shared.Code.isUserCode(Callee->getLocation()));
  const bool CallsBack =
      !Callee ||
      (Method && (IsLibrary ? runsStoredCode(*Method) : Method->isVirtual())) ||
      llvm::any_of(Made.Arguments, isCallable);
  const bool OnlyChecks =
      !Body && llvm::any_of(Made.Arguments, [](const Argument &Each) {
        return Each.Written->isPRValue() &&
               statusLibrary(Each.Written->getType());
      });
  const bool IsStandard =
      IsLibrary && (Callee->getBuiltinID() || outerNamespace(*Callee) == "std");
  const bool AvoidsCuda =
      !CallsBack &&
      (IsStandard || OnlyChecks || (Body && !Shared.Graph.leadsToCuda(*Body)));

  QualType Returns;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Made.Written))
    Returns = Call->isPRValue() ? Call->getType() : AST.VoidPtrTy;
  else
    Returns = Callee ? Callee->getReturnType() : AST.VoidTy;
  const bool MayAskForKind =
      !IsStandard && !statusLibrary(Returns) &&
      (Returns->isBooleanType() || Returns->isEnumeralType() ||
       (Returns->isIntegerType() && Callee && Callee->getNumParams() == 1 &&
        Callee->getParamDecl(0)->getType()->isVoidPointerType()));

  World.escape(Made.This, !Method || !Method->isConst());
  for (const auto [Index, Each] : llvm::enumerate(Made.Arguments)) {
    const bool Declared = Callee && Index < Callee->getNumParams();
    World.escape(Each.Is,
                 !Declared ||
                     isWritableThrough(Callee->getParamDecl(Index)->getType()));
    if (Each.Is.Target && MayAskForKind && Made.Arguments.size() == 1 &&
        Each.Written->getType()->isPointerType())
      Each.Is.Target->Inspected = true;
  }
  const bool RunsUserCode = CallsBack || (!IsLibrary && !OnlyChecks);
  if (RunsUserCode)
    forgetWorld(CallsBack || Body);
  if (!AvoidsCuda && !onDevice()) {
    World.Now.Queued.finishAll();
    World.Now.Capturing.reset();
    if (RunsUserCode) {
      World.Now.Device = {DeviceChoice::Unknown,
                          World.newInteger(Integer::Lost)};
      World.PeerAccess = true;
      World.Now.Unasked.finishAll();
    }
  }

  if (isAggregate(Returns)) {
    World.fill(Made.Into, sizeOf(Returns));
    return Made.Into;
  }
  // Errors are not followed: a call that reports a status succeeds.
  if (statusLibrary(Returns))
    return Value::number(0);
  return unknown(Returns, Body || onDevice() ? Integer::Lost : 0);
}

} // namespace cudalint::host
