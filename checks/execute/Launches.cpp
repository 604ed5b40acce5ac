// Launches, and what their kernels do to the host's memory.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using host::Launch;

std::array<Value, 3> extentsAt(Executor &X, const Value &Dim3) {
  std::array<Value, 3> Found;
  for (const auto [Axis, Extent] : llvm::enumerate(Found)) {
    Extent = X.Memory.read(Dim3, sizeof(uint32_t), Axis * sizeof(uint32_t));
    if (!Extent.isNumber())
      Extent = X.Memory.lost("the extent is not followed");
    Extent.Is = X.Make.wrap(withStatuses(X, Extent.Is), 32, /*Signed=*/false);
  }
  return Found;
}

void noteSite(Executor &X, bool IsLaunch, llvm::ArrayRef<Value> Buffers) {
  if (X.Memory.Tells == host::World::Nothing)
    return;
  X.Shared.Sites[{X.Memory.At, IsLaunch}] |=
      llvm::all_of(Buffers, [&](const Value &Each) {
        return !Each.target() || X.Memory.Torch.storageOf(Each) ||
               Each.target()->Is != Object::Foreign ||
               !Each.target()->Text.empty();
      });
}

/// Runs the kernel's first steps on the host's memory, to learn what it reads
/// and writes. False if that did not get to the end.
static bool followKernel(Executor &X, const Launch &Launched, Kernel &Run) {
  const FunctionRef Body = Launched.Kernel;
  if (!Body || !Body->isDefined() || X.Steps > X.Budget / 2)
    return false;
  const llvm::SaveAndRestore Side(X.Device, &Run);
  const llvm::SaveAndRestore OnDevice(X.Memory.OnDevice, true);
  const llvm::SaveAndRestore Limit(
      X.StepLimit, std::min(X.StepLimit, X.Steps + limits::LaunchSteps));
  bool Telling = X.Known.leadsToCuda(Body) ||
                 Launched.On.Is == host::Queue::NonBlocking ||
                 Launched.On.Is == host::Queue::Blocking;
  Invocation Start{Body, Launched.Arguments};
  for (Argument &Each : Start.Arguments) {
    if (Each.Type.isAggregate()) {
      const Value Copy = hold(X, {}, Each.Type.size());
      X.Memory.copy(Copy, Each.Is, Each.Type.size());
      Each.Is = Copy;
    }
    Telling |= isTelling(X, Each.Is) ||
               (Each.Type.isPointer() && !Each.Is.target()) ||
               (Each.Type.isAggregate() && X.Globals.AreFresh);
  }
  if (Telling)
    enter(X, Body, Start);
  return Telling && X.Steps <= X.StepLimit && X.Now.isReachable();
}

static bool hasRoomForAddress(TypeRef Type) {
  if (Type.isArray())
    return hasRoomForAddress(Type.pointee());
  if (Type.isRecord())
    return Type.size() == 0 ||
           llvm::any_of(Type->Fields, [&](const ir::Field &Each) {
             return hasRoomForAddress(Type.of(Each));
           });
  return !Type.isFloat() && !(Type.isInteger() && Type.size() < PointerSize);
}

/// Whether a kernel has a place to leave a pointer in, for the host to release.
static bool mayKeepPointers(Executor &X, const Launch &Launched) {
  return !Launched.Kernel || !Launched.Kernel->isDefined() ||
         X.Known.leadsToCuda(Launched.Kernel) ||
         llvm::any_of(Launched.Arguments, [](const Argument &Each) {
           return Each.Type.isPointer()
                      ? hasRoomForAddress(Each.Type.pointee())
                      : Each.Type.isAggregate() && hasRoomForAddress(Each.Type);
         });
}

/// Makes up for a kernel that was not followed to its end.
static void spoilBuffers(Executor &X, const Launch &Launched) {
  const bool Keeps = mayKeepPointers(X, Launched);
  for (const Argument &Each : Launched.Arguments) {
    const Object *Buffer = Each.Is.target();
    const bool StaysOwned = !Keeps && Buffer && Buffer->Allocator &&
                            X.Memory.exists(*Buffer) &&
                            !X.Memory.storage(*Buffer).Escaped;
    X.Memory.escape(Each.Is, !Each.Type.isAggregate());
    if (StaysOwned)
      X.Memory.change(*Buffer).Escaped = false;
  }
  spoilDeviceGlobals(X);
}

/// Null unless the launch has only numbers, and pointers to what is live.
static Executor::Repeats *repeatsOf(Executor &X, const Launch &Launched) {
  std::vector<const void *> Key{keyOf(Launched.At.At), Launched.Kernel.Is,
                                Launched.On.Of, X.Now.Device.Ordinal};
  for (const Argument &Each : Launched.Arguments) {
    if (Each.Type.isAggregate() ||
        X.Memory.status(Each.Is).Is != host::Status::Live ||
        (Each.Type.isPointer() && !Each.Is.target()))
      return nullptr;
    if (Each.Is.target())
      Key.push_back(Each.Is.Is);
  }
  return &X.Followed[Key];
}

static void runKernel(Executor &X, const Launch &Launched, bool ByChevrons) {
  host::World &Memory = X.Memory;
  X.Now.Queued.advance(Launched.On);
  if (Launched.StreamWritten && !Launched.Stream.isNumber())
    Memory.tell(&host::Observer::onAccess,
                {host::Agent::Runtime, Launched.Stream, std::nullopt, false,
                 Launched.StreamWritten});
  if (Memory.isCaptured(Launched.On)) {
    host::Operation Node{
        .By = host::Agent::Runtime, .At = Launched.At, .Stream = Launched.On};
    Memory.enqueue(Node);
  }
  if (ByChevrons) {
    host::Operation Asked{
        nullptr, {int64_t(reinterpret_cast<intptr_t>(keyOf(Launched.At.At)))}};
    Asked.At = Launched.At;
    Memory.enqueue(Asked, &State::Unasked);
  }
  Executor::Repeats *Earlier = repeatsOf(X, Launched);
  if (Earlier && Earlier->Count >= limits::LaunchRepeats) {
    X.Now.Queued.supersede(Launched.On);
    for (host::Operation Each : Earlier->Touched) {
      Each.At = Launched.At;
      Memory.enqueue(Each);
    }
    for (const Argument &Each : Launched.Arguments)
      if (!Each.Type.isPointer() || !Each.Type->PointsToConst)
        Memory.fill(Each.Is, Unbounded, Memory.unseen("a kernel may write it"));
    return spoilDeviceGlobals(X);
  }
  Kernel Run{.Under = &Launched,
             .Entry = X.Now.Taken,
             .Architecture =
                 Launched.Kernel ? Launched.Kernel.In->Architecture : 0};
  const State Before = X.Now;
  if (followKernel(X, Launched, Run)) {
    if (Earlier && Memory.Tells == host::World::Everything)
      *Earlier = {Earlier->Count + 1, Run.Touched};
    // The threads' branches are none of the host's.
    X.Now.Taken = Before.Taken;
    X.Now.Queued = Before.Queued;
    X.Now.Unasked = Before.Unasked;
  } else {
    X.Now = Before;
    Memory.Blank.clear();
    spoilBuffers(X, Launched);
  }
  for (const auto &[Private, At] : Run.Published) {
    host::Status &Ended = Memory.changeStatus(*Private);
    Ended.Is = host::Status::Released;
    Ended.Ended = At;
  }
  X.Now.Queued.supersede(Launched.On);
  for (const host::Operation &Each : Run.Touched)
    Memory.enqueue(Each);
}

/// A launch binds to the kernel of each architecture.
static void bind(Executor &X, Launch Launched) {
  if (X.Memory.Tells != host::World::Everything)
    return;
  llvm::SmallDenseSet<uint64_t, 2> Distinct;
  for (const FunctionRef Body :
       X.Known.Code.bodies(Launched.Kernel, {true, 0})) {
    Launched.Kernel = Body;
    if (Distinct.insert(X.Known.digest(Body)).second)
      X.Shared.Kernels.add(device::LaunchRecord::of(Launched, X.Memory));
    X.Shared.Blocks.try_emplace(Body.Is, Body, Body->Blocks.size())
        .first->second.second.set(0);
  }
}

/// Each kernel that branches may have picked gets the launch's block. The
/// other sizes and the arguments may suit only the one that was picked.
static void bindCandidates(Executor &X, const Value &Picked, Launch Launched) {
  Launched.Arguments.clear();
  Launched.SharedBytes = X.Memory.lost("the kernel is one of several");
  for (Value &Extent : Launched.Grid)
    if (!Extent.Is->is(1))
      Extent = X.Make.wrap(X.Memory.lost("the kernel is one of several"), 32,
                           /*Signed=*/false);
  forEachArm(X.Memory.narrow(Picked), [&](const Value &Each) {
    Launched.Kernel = Each.function();
    if (Launched.Kernel)
      bind(X, Launched);
  });
}

void startLaunch(Executor &X, Launch &Launched, bool ByChevrons) {
  host::World &Memory = X.Memory;
  // A caller that goes on with its work has ignored the failure. That is the
  // one fault, whatever follows from it.
  if (X.LeftFailure) {
    X.Now = State();
    return;
  }
  if (Launched.Kernel)
    applyDeclaredShape(X, Launched);
  if (!Launched.SharedBytes.isNumber())
    Launched.SharedBytes = Memory.lost("the size is not followed");
  Launched.FromDevice = X.Device;
  Launched.Stream = usable(X, Launched.Stream, {});
  Launched.On = Memory.queueOf(Launched.Stream);
  llvm::SmallVector<Value> Buffers;
  for (Argument &Each : Launched.Arguments)
    Buffers.push_back(Each.Is = usable(X, Each.Is, Each.Type));
  noteSite(X, true, Buffers);
  const FunctionRef Named = Launched.Kernel;
  const bool SeesAllCalls =
      X.Globals.SeesWholeProgram && !X.Globals.UnseenCodeRan;
  if (Named &&
      (SeesAllCalls || !X.Known.mentions(api::Action::SetKernelAttribute)))
    Launched.SharedOptIn = std::max(Memory.OptedIn.lookup(nullptr),
                                    Memory.OptedIn.lookup(Named.Is));
  Memory.tell(&host::Observer::onLaunch, Launched);

  if (Named)
    bind(X, Launched);
  if (!X.Device)
    return runKernel(X, Launched, ByChevrons);
  for (const Argument &Each : Launched.Arguments)
    Memory.escape(Each.Is);
}

void launch(Executor &X, const Instruction &I) {
  const auto Given = [&](unsigned Index) {
    return valueOf(X, I.Operands[Index]);
  };
  const auto Written = [&](unsigned Index) {
    return I.Operands[Index].IsDefault ? Expression()
                                       : X.written(I.Operands[Index]);
  };
  Launch Launched{X.Memory.here(),
                  X.Memory.resolve(Given(ir::LaunchKernel)).function(),
                  extentsAt(X, Given(ir::LaunchGrid)),
                  extentsAt(X, Given(ir::LaunchBlock)),
                  Given(ir::LaunchSharedBytes),
                  Given(ir::LaunchStream),
                  Written(ir::LaunchGrid),
                  Written(ir::LaunchBlock),
                  Written(ir::LaunchSharedBytes),
                  Written(ir::LaunchStream)};
  const FunctionRef Named = Launched.Kernel;
  for (const auto [Index, Each] : llvm::enumerate(I.arguments()))
    Launched.Arguments.push_back(
        {X.written(Each), valueOf(X, Each),
         Named && Index < Named->ParameterCount
             ? TypeRef(*Named.In, Named->Locals[Index].Type)
             : X.type(Each.Type)});
  if (!Named && !X.trace())
    bindCandidates(X, Given(ir::LaunchKernel), Launched);
  if (X.trace())
    callUnseenOnDevice(X, {{}, Launched.Arguments}, /*MayLock=*/false);
  else
    startLaunch(X, Launched, /*ByChevrons=*/true);
}

} // namespace cudalint::execute
