// Finding a call's target, and deciding whether to follow it.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

Value usable(Executor &X, const Value &Given, TypeRef Type) {
  if (!Given->Chosen)
    return Given;
  bool IsPointer = Type.isPointer();
  forEachArm(Given,
             [&](const Value &Each) { IsPointer |= Each.target() != nullptr; });
  return IsPointer ? X.Memory.resolve(Given) : Given;
}

bool isTelling(Executor &X, const Value &Given) {
  bool Found = Given && Given.Is->has(OnPitch);
  X.Memory.forEachReachable(Given, [&](const Value &Each) {
    const Space In = X.Memory.space(Each);
    Found |= (In != Space::Unknown && In != X.stackSpace()) ||
             X.Memory.recorded(*Each.target()).Is != host::Status::Live ||
             X.Memory.Torch.storageOf(Each);
  });
  return Found;
}

void aside(Executor &X, llvm::function_ref<void()> Follow) {
  const llvm::SaveAndRestore Now(X.Now);
  X.Memory.forgetWork();
  Follow();
}

static bool isTooDeep(const Executor &X, FunctionRef Body) {
  unsigned Depth = 0;
  for (const Frame *Each = X.Top; Each; Each = Each->Caller) {
    if (Each->Function == Body)
      return true;
    Depth += !X.Device || isDeviceOnly(Each->Function) ||
             Each->Function->Space == ir::ExecutionSpace::HostDevice;
  }
  return Depth >= (X.Device ? limits::DeviceCallDepth : limits::CallDepth);
}

/// Two files may lay a class out differently, as when they get other macros.
static bool agreeOnLayout(FunctionRef Named, FunctionRef Body) {
  const auto SizeAt = [](FunctionRef Of, unsigned Index) {
    const TypeRef Type(*Of.In, Of->Locals[Index].Type);
    return Type.isPointer() ? Type.pointee().size() : Type.size();
  };
  for (unsigned Index = 0;
       Named.In != Body.In &&
       Index < std::min(Named->ParameterCount, Body->ParameterCount);
       ++Index)
    if (const int64_t Own = SizeAt(Named, Index), Theirs = SizeAt(Body, Index);
        Own > 0 && Theirs > 0 && Own != Theirs)
      return false;
  return true;
}

/// Follows a body; empty if that is not worth its steps.
static std::optional<Value> tryToEnter(Executor &X, FunctionRef Body,
                                       const Invocation &Call) {
  if (isTooDeep(X, Body) || !agreeOnLayout(Call.Callee, Body))
    return std::nullopt;
  if (X.Device)
    return enter(X, Body, Call);
  const bool Matters = X.Known.mayLeadToCuda(Body);
  const bool IsLate = Matters && X.Steps > X.Budget / 2;
  if ((IsLate || X.Spent.lookup(Body.Is) > limits::FunctionSteps) &&
      Body->Instructions.size() > limits::SmallFunction) {
    X.Exhausted |= IsLate && X.Known.leadsToCuda(Body);
    return std::nullopt;
  }
  // It becomes a root of its own, unless main gets there.
  const bool IsShared = Matters && !X.Globals.SeesWholeProgram &&
                        X.Known.callers(Body).size() > 1 &&
                        X.Known.weight(Body) > limits::HeavyFunction;
  if ((IsShared || X.Costly.contains(Body.Is)) &&
      llvm::none_of(Call.Arguments, [&](const Argument &Each) {
        return isTelling(X, Each.Is);
      }))
    return std::nullopt;

  const uint64_t Start = X.Steps;
  const State Before = Matters ? State() : X.Now;
  const llvm::SaveAndRestore Limit(
      X.StepLimit, Matters
                       ? X.StepLimit
                       : std::min(X.StepLimit, Start + limits::HelperSteps));
  const Value Result = enter(X, Body, Call);
  X.Spent[Body.Is] += X.Steps - Start;
  if (Matters || X.Steps <= X.StepLimit)
    return Result;
  if (X.Steps - Start >= limits::HelperSteps)
    X.Costly.insert(Body.Is);
  X.Now = Before;
  return std::nullopt;
}

static bool copiesMembers(const Invocation &Call) {
  return Call.Callee->IsImplicit && Call.Callee->Owner &&
         Call.Arguments.size() == 2 &&
         classOf(Call.Arguments[1]) ==
             TypeRef(*Call.Callee.In, Call.Callee->Owner);
}

Value invoke(Executor &X, Invocation Call) {
  // A kernel that is called through a pointer, with no launch, does not run.
  if (Call.Callee && Call.Callee->Space == ir::ExecutionSpace::Kernel)
    Call.Callee = {};
  const FunctionRef Callee = Call.Callee;
  const bool IsMethod = Callee && Callee->Kind == ir::FunctionKind::Method;
  const api::Function *Described =
      Callee && !X.trace()
          ? X.Known.description(Callee, Call.Arguments.size() - IsMethod)
          : nullptr;
  if (const FunctionRef Body = Callee && !Described
                                   ? X.Known.body(Callee, X.processor())
                                   : FunctionRef()) {
    if (copiesMembers(Call))
      noteShallowCopy(X, Call.Arguments[1].Is, classOf(Call.Arguments[1]));
    if (const std::optional<Value> Result = tryToEnter(X, Body, Call))
      return *Result;
  }
  if (!X.Now.isReachable())
    return {};
  if (Described || (Callee && Callee->Is.IsSystem))
    for (Argument &Each : Call.Arguments)
      Each.Is = usable(X, Each.Is, Each.Type);
  if (Described) {
    Call.Arguments.erase(Call.Arguments.begin(),
                         Call.Arguments.begin() + IsMethod);
    return callApi(X, *Described, Call);
  }
  if (Callee && Callee->Service != ir::Intrinsic::None)
    return callIntrinsic(X, Call);
  const bool IsSystem = Callee && Callee->Is.IsSystem;
  if (const std::optional<Value> Result =
          IsSystem ? callTorch(X, Call) : std::nullopt)
    return *Result;
  if (X.Device)
    return IsSystem ? callDeviceLibrary(X, Call)
                    : callUnseenOnDevice(X, Call, /*MayLock=*/true);
  const std::optional<Value> Modelled =
      IsSystem ? callHostLibrary(X, Call) : std::nullopt;
  return Modelled ? *Modelled : callUnseen(X, Call);
}

Value invoke(Executor &X, const ir::Module &In, ir::FunctionId Callee,
             llvm::ArrayRef<Value> Arguments, const Value &Into) {
  const ir::Function &Named = In[Callee];
  Invocation Call{{&In, &Named}, {}, Into, {In, Named.Result}};
  for (const auto [Index, Each] : llvm::enumerate(Arguments))
    Call.Arguments.push_back({{},
                              Each,
                              Index < Named.ParameterCount
                                  ? TypeRef(In, Named.Locals[Index].Type)
                                  : TypeRef()});
  if (Call.Result.isAggregate() && !Into)
    Call.Into = hold(X, {}, Call.Result.size());
  return X.Now.isReachable() ? invoke(X, std::move(Call)) : Value();
}

Value call(Executor &X, const Instruction &I) {
  Invocation Call{namedBy(X.Top->Function, I)};
  const Value Pointer =
      Call.Callee ? Value()
                  : X.Memory.resolve(valueOf(X, I.Operands[ir::Callee]));
  if (!Call.Callee)
    Call.Callee = Pointer.function();
  const ir::Operand &Into = I.Operands[ir::CallResult];
  Call.Into = X.Memory.resolve(valueOf(X, Into));
  Call.Result = Into ? X.type(Into.Type).pointee() : X.type(I.Type);
  Call.ByLibrary = false;
  Call.Site = &I;
  for (const auto [Index, Each] : llvm::enumerate(I.arguments())) {
    const bool IsDeclared = Call.Callee && Index < Call.Callee->ParameterCount;
    Call.Arguments.push_back(
        {X.written(Each), valueOf(X, Each),
         IsDeclared ? TypeRef(*Call.Callee.In, Call.Callee->Locals[Index].Type)
                    : X.type(Each.Type)});
  }
  if (X.Device && !Call.Callee)
    emit(X, device::Event::IndirectCall, X.Memory.At, Pointer.Is);
  if (I.Flags & Instruction::Virtual && Call.Callee && Call.Callee->Signature &&
      !dispatch(X, Call)) {
    if (X.Device)
      emit(X, device::Event::VirtualCall, X.Memory.At, Call.Arguments[0].Is.Is);
    Call.Callee = {};
  }
  const llvm::SaveAndRestore At(X.Memory.At);
  return invoke(X, std::move(Call));
}

} // namespace cudalint::execute
