// How an execution begins and ends.

#include "checks/execute/Root.h"
#include "checks/execute/Explainer.h"
#include "checks/execute/Steps.h"
#include "checks/host/Leaks.h"

namespace cudalint::execute {

static Value parameterOf(Executor &X, FunctionRef Function, unsigned Index) {
  const ir::Local &Own = Function->Locals[Index];
  const TypeRef Type(*Function.In, Own.Type);
  const llvm::SaveAndRestore At(
      X.Memory.At,
      Location{Function.In, Own.Span ? Own.Span : Function->Is.Span});
  const bool IsOpen = !X.Device && X.Known.callers(Function).empty();
  const TypeRef Class = Type.isPointer() ? Type.pointee() : Type;
  const bool HasInvariants =
      (Index == 0 && Function->Kind != ir::FunctionKind::Free) ||
      // A handle of no type stands for the library's own state.
      (Type.isPointer() && !Class.element()) ||
      (Class.isRecord() && X.Known.setsFieldsOf(Class));
  const Term *Given =
      X.Memory.input("it is a parameter of '" + Function->Is.Name +
                         "', which nothing in sight calls with a known value",
                     IsOpen && !HasInvariants ? OnCaller : 0);
  // Its callers may keep it within limits.
  if (!X.Device)
    X.Memory.Inputs[Given] = {Own.Name, X.Memory.At, !IsOpen};
  if (Type.isAggregate() && X.Device) {
    const Value Copy = hold(X, {}, Type.size());
    X.Memory.renew(*Copy.target(), Given);
    return Copy;
  }
  const Value Typed = Type.isAggregate() ? X.Memory.asPointer(Given)
                                         : X.Memory.typed(Given, Type);
  if (X.trace() && Typed.target())
    Typed.target()->Named = {Own.Name, X.Memory.At, Type};
  return Typed;
}

static Invocation withUnknowns(Executor &X, FunctionRef Function) {
  Invocation Call{Function,
                  {},
                  X.Memory.asPointer(X.Memory.input("it is the caller's")),
                  {*Function.In, Function->Result}};
  for (unsigned Index = 0; Index < Function->ParameterCount; ++Index)
    Call.Arguments.push_back({{},
                              parameterOf(X, Function, Index),
                              {*Function.In, Function->Locals[Index].Type}});
  return Call;
}

namespace {

class KernelTracer : public device::Tracer {
public:
  explicit KernelTracer(Session &Shared) : Shared(Shared) {
    Observers = Shared.Observers;
  }

  void trace(FunctionRef Body, llvm::ArrayRef<device::KnownArgument> Arguments,
             device::Trace &Into) override {
    Executor X(Shared, Into.Memory);
    Kernel Run{.Run = &Into,
               .Entry = X.Now.Taken,
               .Architecture = Body.In->Architecture};
    X.Device = &Run;
    X.StepLimit = X.Budget = limits::TraceSteps;
    if (Shared.Why)
      Into.Memory.Doubts = &Shared.Why->Doubts;
    for (const device::KnownConstant &Known : Into.Constants) {
      const Value Address = addressOf(X, Known.Variable, /*OnDevice=*/true);
      X.Memory.store(X.Memory.plus(Address, Known.Offset), Known.Size,
                     Known.Value);
    }
    Invocation Call = withUnknowns(X, Body);
    for (const device::KnownArgument &Known : Arguments)
      if (Argument &Given = Call.Arguments[Known.Parameter];
          Given.Type.isAggregate())
        X.Memory.store(X.Memory.plus(Given.Is, Known.Offset), Known.Size,
                       Known.Value);
      else
        Given.Is = Known.Value;
    enter(X, Body, Call);
    Into.Memory.Branches.markJoinsAfterReturns();
    Into.Steps = X.Steps;
    Into.Exhausted = X.Steps > X.Budget;
    Into.Complete &= !Into.Exhausted;
  }

  unsigned axesOfWarps(FunctionRef Body) override {
    return Shared.Known.axesOfWarps(Body);
  }

private:
  Session &Shared;
};

/// A library's object, which the calls of a sequence hand on to the root.
class SharedObject {
public:
  SharedObject(Executor &X, TypeRef Class)
      : X(X), Class(Class),
        Address(X.Memory.asPointer(X.Memory.input("it is the caller's"))) {}

  Invocation callOf(FunctionRef Function) {
    Invocation Call = withUnknowns(X, Function);
    auto *Own = llvm::find_if(Call.Arguments, [&](const Argument &Each) {
      return Class && Each.Type.isPointer() && classOf(Each) &&
             ir::derivesFrom(Class.module(), Class.id(), classOf(Each).key());
    });
    if (Own != Call.Arguments.end())
      Own->Is = Address;
    return Call;
  }

  void run(FunctionRef Function) {
    const Invocation Call = callOf(Function);
    const Value Result = enter(X, Function, Call);
    if (!makes(Function, Class) ||
        Function->Kind == ir::FunctionKind::Constructor || !X.Now.isReachable())
      return;
    Value Product = Call.Result == Class ? Call.Into
                    : Call.Result.isAggregate()
                        ? X.Memory.load(Call.Into, PointerSize)
                        : Result;
    for (const Argument &Each : Call.Arguments)
      if (Each.Type.pointee().isPointer() &&
          Each.Type.pointee().pointee() == Class)
        Product = X.Memory.load(Each.Is, PointerSize);
    Product = X.Memory.asPointer(X.Memory.resolve(Product));
    if (Product.target())
      Address =
          X.Memory.with(Product, [](Provenance &New) { New.Needs = nullptr; });
  }

  void tearDown(FunctionRef Function) {
    // A function that has left nothing is itself the end of the object.
    const auto IsLive = [&](const Object *Each) {
      return X.Memory.exists(*Each) &&
             X.Memory.recorded(*Each).Is == host::Status::Live;
    };
    if (!IsLive(Address.target()) ||
        (Function->Kind != ir::FunctionKind::Destructor &&
         llvm::none_of(X.Memory.Resources, IsLive)))
      return;
    const llvm::SaveAndRestore Tells(X.Memory.Tells, host::World::OnlyReleased);
    X.Now.Queued.finishAll();
    enter(X, Function, callOf(Function));
  }

private:
  Executor &X;
  TypeRef Class;
  Value Address;
};

} // namespace

/// Between two calls of a library its user may do much: set what has only its
/// default value, release, wait for the device, and select another.
static void returnToUser(Executor &X, bool SelectsDevice) {
  host::World &Memory = X.Memory;
  for (const Object &Each : Memory.objects()) {
    if (!Memory.exists(Each) || (Each.Global && Each.Global->IsConst))
      continue;
    if (Each.Allocator)
      Memory.markEscaped(Memory.pointer(Each));
    // A size of zero came from a default too.
    Each.Resized |= Each.Allocator && Each.bytes() == 0;
    if (Memory.recorded(Each).Is != host::Status::Live)
      Memory.changeStatus(Each).Is = host::Status::Doubtful;
    if (Each.Allocator && Each.resource() == api::Resource::Event)
      Memory.store(Memory.pointer(Each), host::SlotSize, {});
    if (Each.Allocator && Each.resource() != api::Resource::HeapMemory)
      continue;
    const auto IsDefault = [](const Cell &Held) {
      return Held.Holds.isNull() || Held.Holds.isUndefined();
    };
    if (llvm::none_of(Memory.storage(Each).Bytes.cells(), IsDefault))
      continue;
    const Contents Before = std::exchange(Memory.change(Each).Bytes, {});
    for (Cell Held : Before.cells()) {
      if (IsDefault(Held))
        Held.Holds = Memory.input("the library's user may have set it",
                                  OnUnseen | OnDefault);
      Memory.change(Each).Bytes.write(Held);
    }
  }
  X.Globals.AreFresh = false;
  Memory.forgetWork();
  X.Now.Unasked.finishAll();
  if (SelectsDevice)
    X.Now.Device = {DeviceChoice::Caller,
                    Memory.input("the caller has selected it")};
  else
    Memory.forgetDevice();
}

static void runMain(Executor &X, FunctionRef Main) {
  X.Globals.AreFresh = X.Globals.SeesWholeProgram = true;
  X.Now.Device = {DeviceChoice::ProgramStart, X.Make.constant(0)};
  for (const FunctionRef Each : X.Known.Graph.startup())
    if (X.Now.isReachable())
      invoke(X, {Each});
  const Value Result = enter(X, Main, withUnknowns(X, Main));
  if (X.Now.isReachable())
    host::findLeaks(X.Memory, Result, /*RunsOnce=*/true,
                    X.Exhausted || X.Steps > X.Budget);
}

static void runFunction(Executor &X, const Start &From) {
  const FunctionRef Root = From.Function;
  X.Now.PeerAccess = X.Known.mentions(api::Action::EnablePeerAccess);
  SharedObject State(X, From.Carrier);
  if (!From.Sequence.empty()) {
    const llvm::SaveAndRestore Tells(X.Memory.Tells, host::World::Nothing);
    X.Globals.AreFresh = true;
    if (From.SelectsDevice)
      X.Now.Device = {DeviceChoice::Caller,
                      X.Memory.input("the caller has selected it")};
    for (const FunctionRef Each : From.Sequence)
      State.run(Each);
    if (!X.Now.isReachable())
      return;
    returnToUser(X, From.SelectsDevice);
    X.Steps = 0;
  }
  X.Judged = From.Judged;
  X.FindsLeaks =
      !X.Device && From.Sequence.empty() && X.Known.callers(Root).empty();
  const Invocation Call = State.callOf(Root);
  beginOperator(X, Call);
  const Value Result = enter(X, Root, Call);
  endOperator(X, Call);
  if (X.FindsLeaks && X.Now.isReachable())
    host::findLeaks(X.Memory, Result, /*RunsOnce=*/false, X.Steps > X.Budget);
  if (From.Teardown && X.Now.isReachable())
    State.tearDown(From.Teardown);
}

void runRoot(Session &Shared, const Start &From,
             llvm::ArrayRef<device::Observer *> KernelObservers) {
  const FunctionRef Root = From.Function;
  host::World Memory(Shared.Observers);
  Memory.At = {Root.In, Root->Is.Span};
  if (Shared.Why)
    Memory.Doubts = &Shared.Why->Doubts;
  Executor X(Shared, Memory);
  Kernel Run{.Entry = X.Now.Taken, .Architecture = Root.In->Architecture};
  const uint64_t Size = Root->Instructions.size();
  X.StepLimit = X.Budget =
      (X.Known.callers(Root).empty() ? limits::RootSteps
                                     : limits::CalledRootSteps) +
      Size * limits::RootStepsPerInstruction;
  if (isDeviceOnly(Root)) {
    X.Device = &Run;
    Memory.OnDevice = true;
    X.StepLimit = X.Budget =
        limits::DeviceRootSteps + Size * limits::DeviceRootStepsPerInstruction;
  }

  const bool IsKernel = Root->Space == ir::ExecutionSpace::Kernel,
             IsMain = Root->Is.Key == "main";
  if (IsMain)
    runMain(X, Root);
  else if (!IsKernel || X.Known.leadsToCuda(Root))
    runFunction(X, From);
  if (IsMain || X.FindsLeaks)
    for (const host::Operation &Each : X.Now.Unasked.operations())
      Memory.tell(&host::Observer::onUnaskedLaunch, Each.At);
  if (!X.Device && (X.Exhausted || X.Steps > X.Budget))
    Shared.OverBudget.push_back(Root);

  if (IsKernel) {
    Shared.Kernels.add(device::LaunchRecord::unknown(Root, X.Make));
    for (const FunctionRef Each : From.Alike)
      Shared.Kernels.add(device::LaunchRecord::unknown(Each, X.Make));
  }
  KernelTracer Tracer(Shared);
  llvm::append_range(
      Shared.OverBudget,
      Shared.Kernels.run(Tracer, KernelObservers, From.TriesEdges));
}

} // namespace cudalint::execute
