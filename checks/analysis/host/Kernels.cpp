// Launches, and what their kernels do to memory.

#include "checks/analysis/host/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using cudalint::api::Role;

namespace cudalint::host {

// A kernel's first accesses tell which arguments it reads and writes.
static constexpr uint64_t KernelSteps = 6'000;

Lane Interpreter::laneOf(const Value &Stream) const {
  enum { Default, Legacy, PerThread, NonBlockingFlag = 1 };
  const std::optional<int64_t> Special = Stream.constant();
  if (Special == PerThread || (Special == Default && Shared.PerThreadStreams))
    return {Lane::PerThread};
  if (Special == Default || Special == Legacy)
    return {Lane::Legacy};
  const Object *Made = Stream.Target;
  if (!Made || Made->resource() != api::Resource::Stream || !Made->Flags ||
      World.Now.Taken.decide(Stream.Second) != true)
    return {Lane::Unknown, Made};
  return {*Made->Flags & NonBlockingFlag ? Lane::NonBlocking : Lane::Blocking,
          Made};
}

std::array<Value, 3> Interpreter::extents(const Value &Dim3) {
  std::array<Value, 3> Found;
  for (const auto [Axis, Extent] : llvm::enumerate(Found)) {
    Extent =
        peek(Dim3.plus(Axis * sizeOf(AST.UnsignedIntTy)), AST.UnsignedIntTy);
    if (!Extent.isNumber())
      Extent = unknown(AST.UnsignedIntTy, Integer::Lost);
  }
  return Found;
}

void Interpreter::launchChevrons(const CUDAKernelCallExpr &Written) {
  Launch Made{&Written, World.here(Written.getBeginLoc())};
  Made.Kernel = evaluate(Written.getCallee()).Code;
  // The configuration is a call whose last arguments are what was written.
  constexpr unsigned Parts = 4;
  const CallExpr *Configuration = Written.getConfig();
  if (Configuration && Configuration->getNumArgs() >= Parts) {
    const auto Given =
        ArrayRef(Configuration->getArgs(), Configuration->getNumArgs())
            .take_back(Parts);
    Made.Grid = extents(evaluate(Made.GridWritten = Given[0]));
    Made.Block = extents(evaluate(Made.BlockWritten = Given[1]));
    Made.SharedBytes = evaluate(Given[2]);
    Made.SharedWritten = isa<CXXDefaultArgExpr>(Given[2]) ? nullptr : Given[2];
    Made.Stream = evaluate(Given[3]);
    Made.StreamWritten = isa<CXXDefaultArgExpr>(Given[3]) ? nullptr : Given[3];
  } else {
    Made.Grid = extents({});
    Made.Block = extents({});
  }
  for (const Expr *Each : Written.arguments())
    Made.Arguments.push_back({Each, evaluate(Each)});
  launch(Made);
}

void Interpreter::launchThrough(const Call &Through) {
  Launch Made{Through.Written, World.here(Through.Written->getBeginLoc())};
  auto WrittenAs = [&](Role Wanted) {
    const Operand *Found = Through[Wanted];
    return Found && !isa<CXXDefaultArgExpr>(Found->Written) ? Found->Written
                                                            : nullptr;
  };
  Made.Kernel = Through.valueOf(Role::Kernel).Code;
  Made.Grid = extents(Through.valueOf(Role::Grid));
  Made.Block = extents(Through.valueOf(Role::Block));
  Made.SharedBytes = Through.valueOf(Role::SharedBytes);
  Made.Stream = Through.valueOf(Role::Stream);
  Made.GridWritten = WrittenAs(Role::Grid);
  Made.BlockWritten = WrittenAs(Role::Block);
  Made.SharedWritten = WrittenAs(Role::SharedBytes);
  Made.StreamWritten = WrittenAs(Role::Stream);
  Made.Cooperative = Through.Is.Does == api::Action::LaunchCooperative;
  if (Through[Role::Config] && !Through.valueOf(Role::Count).isNull())
    Made.Cooperative.reset();

  const Operand *Table = Through[Role::Arguments];
  const auto Listed = ArrayRef(Through.Operands)
                          .take_front(Through.Written->getNumArgs())
                          .drop_front(Through.Is.Roles.size());
  const unsigned Wanted = Made.Kernel ? Made.Kernel->getNumParams() : 0;
  for (unsigned Index = 0; Index < Wanted; ++Index) {
    const QualType Type = Made.Kernel->getParamDecl(Index)->getType();
    Argument Given{Through.Written};
    QualType Has = Type;
    if (Table) {
      Given = {Table->Written,
               peek(Table->Is.plus(Index * PointerSize), AST.VoidPtrTy)};
    } else if (Index < Listed.size()) {
      Given = Listed[Index];
      Has = Given.Written->getType();
    }
    if (isAggregate(Has) != isAggregate(Type))
      Given.Is = Has->isArrayType() ? Given.Is : unknown(Type, Integer::Lost);
    else if (!isAggregate(Type))
      Given.Is = peek(Given.Is, Has);
    Made.Arguments.push_back(Given);
  }
  if (!Made.Kernel)
    for (const Operand &Each : Through.Operands)
      World.escape(Each.Is, false);
  launch(Made);
}

static bool anyAtomIn(const Integer &Sum, const llvm::DenseSet<uint64_t> &Ids,
                      unsigned Depth) {
  return Depth > 0 && llvm::any_of(Sum.terms(), [&](const Integer::Term &Term) {
           return llvm::any_of(Term.Atoms, [&](const auto &Part) {
             return Ids.contains(Part->Id) ||
                    anyAtomIn(Part->Left, Ids, Depth - 1) ||
                    anyAtomIn(Part->Right, Ids, Depth - 1);
           });
         });
}

void Interpreter::launch(Launch &Made) {
  if (!World.Now.Reachable)
    return;
  if (!Made.SharedBytes.isNumber())
    Made.SharedBytes = unknown(AST.getSizeType(), Integer::Lost);
  if (const FunctionDecl *Defined = Shared.Known.body(Made.Kernel))
    Made.Kernel = Defined;
  Made.FromDevice = onDevice();
  Made.On = laneOf(Made.Stream);
  if (Made.Kernel && ((WholeProgram && !UnseenCodeRan) ||
                      !Shared.Graph.mentions(api::Action::SetKernelAttribute)))
    Made.SharedOptIn =
        std::max(OptedIn.lookup(nullptr),
                 OptedIn.lookup(Made.Kernel->getCanonicalDecl()));

  auto Load = [&](const Value &Address, QualType Type) {
    return peek(Address, Type);
  };
  auto BytesLeft = [](const Value &Pointer) -> std::optional<Integer> {
    if (!Pointer.Target || !Pointer.Target->size())
      return std::nullopt;
    return *Pointer.Target->size() - Pointer.Amount;
  };
  auto Holds = [&](const Integer &Condition) {
    return World.Now.Taken.decide(Condition);
  };
  auto WasTested = [&](const Integer &Size) {
    constexpr unsigned Depth = 4;
    return anyAtomIn(Size, TestedAtoms, Depth);
  };
  auto HostBuiltAt = [&](const Value &Address) {
    const Value Table = World.read(Address, PointerSize).Is;
    return dynamicClass(Address) && !Table.TakenOnDevice ? Table.Origin
                                                         : SourceLocation();
  };
  Made.Load = Load;
  Made.BytesLeft = BytesLeft;
  Made.Holds = Holds;
  Made.WasTested = WasTested;
  Made.HostBuiltAt = HostBuiltAt;
  tell(&Observer::onLaunch, Made);

  if (!onDevice())
    return runKernel(Made);
  for (const Argument &Each : Made.Arguments)
    World.escape(Each.Is);
}

void Interpreter::runKernel(const Launch &Made) {
  World.Now.Queued.advance(Made.On);
  if (Made.StreamWritten && !Made.Stream.isNumber())
    tell(&Observer::onAccess, {Agent::Runtime, Made.Stream, std::nullopt, false,
                               Made.StreamWritten});
  if (isa<CUDAKernelCallExpr>(Made.Written)) {
    Operation Asked{nullptr, {Made.At.Loc.getRawEncoding()}};
    Asked.At = Made.At;
    enqueue(Asked, &State::Unasked);
  }
  const FunctionDecl *Body = Shared.Known.body(Made.Kernel);
  DeviceRun Run{&Made, World.Now.Taken.depth()};
  State Before = World.Now;
  bool Followed = false;
  {
    llvm::SaveAndRestore Side(Device, &Run);
    llvm::SaveAndRestore Limit(StepLimit,
                               std::min(StepLimit, Steps + KernelSteps));
    Invocation Start{Made.Written, Body};
    bool Telling =
        Made.On.Is == Lane::NonBlocking || Made.On.Is == Lane::Blocking;
    for (const auto [Index, Each] : llvm::enumerate(Made.Arguments)) {
      Start.Arguments.push_back(Each);
      if (!Body || Index >= Body->getNumParams())
        continue;
      const QualType Type = Body->getParamDecl(Index)->getType();
      Value &Given = Start.Arguments.back().Is;
      if (isAggregate(Type)) {
        Given = temporary(Type, Each.Written->getBeginLoc());
        World.copy(Given, Each.Is, sizeOf(Type));
      }
      Telling |= isTelling(Given) || (Type->isPointerType() && !Given.Target) ||
                 (isAggregate(Type) && WholeProgram);
    }
    if (Body && (Telling || Shared.Graph.leadsToCuda(*Body)) &&
        Steps < Budget / 2) {
      enter(*Body, Start);
      Followed = Steps <= StepLimit && World.Now.Reachable;
    }
  }

  if (Followed) {
    World.Now.Taken = Before.Taken;
  } else {
    World.Now = std::move(Before);
    for (const Argument &Each : Made.Arguments)
      World.escape(Each.Is);
    for (const auto *Kind : {&SharedGlobals, &PrivateGlobals})
      for (const Object *Each : *Kind)
        if (Each->In == Space::Device || Each->In == Space::Managed)
          World.escape(Value::pointer(*Each));
    SkippedKernelRan = true;
  }
  for (const auto &[Private, At] : Run.Published) {
    Status &Ended = World.change(*Private);
    Ended.Is = Status::Released;
    Ended.Ended = At;
  }
  constexpr size_t MaxTouched = 64;
  for (const Operation &Each : ArrayRef(Run.Touched).take_front(MaxTouched))
    enqueue(Each);
}

} // namespace cudalint::host
