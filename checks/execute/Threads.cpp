// Where a kernel's threads are, and the events that they meet.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using api::Coordinate;
using device::Event;

Event &emit(Executor &X, Event::Type Kind, Location At, const Term *Address,
            const Term *Stored) {
  Kernel &Own = *X.Device;
  const Event Met{.Kind = Kind,
                  .At = At,
                  .Calls = X.Memory.Stack,
                  .When = X.Now.Taken,
                  .Address = Address,
                  .Value = Stored,
                  .Locked = Own.Locked,
                  .Summary = Own.Summarising > 0};
  if (Met.isBarrier())
    Own.Locked = false;
  if (Met.isBarrier() || Met.isHandoff() || Kind == Event::WarpSync ||
      Kind == Event::WaitGroups)
    ++Own.Barriers;
  Own.AwaitedGrid |= Kind == Event::Opaque;
  return Own.Run && At && X.Now.isReachable()
             ? Own.Run->Events.emplace_back(Met)
             : Own.Unrecorded = Met;
}

/// Under the host's own terms for the launch, which need not be constants.
static const Term *launchedCoordinate(Executor &X, Coordinate Which,
                                      unsigned Axis) {
  const bool OfBlock =
      Which == Coordinate::Thread || Which == Coordinate::BlockExtent;
  const host::Launch *Under = X.Device->Under;
  const Term *Extent =
      Under ? (OfBlock ? Under->Block : Under->Grid)[Axis].Is
            : X.Make.leaf(Op::Symbol, -1 - int64_t(Axis * 2 + OfBlock),
                          {1, MaxGrid[0]}, OnParameter);
  if (Which == Coordinate::BlockExtent || Which == Coordinate::GridExtent)
    return Extent;
  if (Extent->is(1))
    return X.Make.constant(0);
  const Number Most = std::clamp<Number>(
      Extent->Bounds.High, 2, OfBlock ? MaxBlockSize : MaxGrid[Axis]);
  return X.Make.leaf(OfBlock ? Op::Thread : Op::Block, Axis, {0, Most - 1},
                     OfBlock ? OnThread | OnIndex : OnBlock);
}

const Term *coordinate(Executor &X, Coordinate Which, unsigned Axis) {
  if (Which == Coordinate::Warp || Axis > 2)
    return X.Make.constant(WarpSize);
  device::Trace *Run = X.trace();
  if (!Run)
    return launchedCoordinate(X, Which, Axis);
  const Number Threads = Run->Shape.Block[Axis];
  const Term *Blocks = Run->Shape.Grid[Axis];
  switch (Which) {
  case Coordinate::Thread:
    Run->UsesThreadAxis[Axis] = true;
    return X.Make.leaf(Op::Thread, Axis, {0, Threads - 1}, OnThread | OnIndex);
  case Coordinate::Block:
    Run->UsesBlockAxis[Axis] = true;
    // Never a constant, so that an index shows its stride in a grid of one too.
    return X.Make.leaf(
        Op::Block, Axis,
        {0, std::clamp<Number>(Blocks->Bounds.High, 2, MaxGrid[Axis]) - 1},
        OnBlock);
  case Coordinate::BlockExtent:
    return X.Make.leaf(Op::Extent, Axis, {Threads, Threads}, 0);
  default:
    Run->UsesGridSize = true;
    return Blocks;
  }
}

void storeCoordinates(Executor &X, const Value &Into, Coordinate Which) {
  device::Trace *Run = X.trace();
  coordinate(X, Which, 0);
  // To copy all three is no sign that the kernel uses more than one.
  const auto Used =
      Run ? std::pair(Run->UsesThreadAxis, Run->UsesBlockAxis)
          : decltype(std::pair(Run->UsesThreadAxis, Run->UsesBlockAxis))();
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    X.Memory.store(X.Memory.plus(Into, int64_t(Axis * sizeof(uint32_t))),
                   sizeof(uint32_t), coordinate(X, Which, Axis));
  if (Run)
    std::tie(Run->UsesThreadAxis, Run->UsesBlockAxis) = Used;
}

const Term *threadRank(Executor &X) {
  const Term *Rank = coordinate(X, Coordinate::Thread, 0),
             *Stride = X.Make.constant(1);
  for (unsigned Axis = 1; Axis < 3; ++Axis) {
    Stride = X.Make.multiply(Stride,
                             coordinate(X, Coordinate::BlockExtent, Axis - 1));
    if (!coordinate(X, Coordinate::BlockExtent, Axis)->is(1))
      Rank = X.Make.add(
          Rank,
          X.Make.multiply(coordinate(X, Coordinate::Thread, Axis), Stride));
  }
  return Rank;
}

const Term *lane(Executor &X) {
  return X.Make.binary(Op::Rem, threadRank(X), X.Make.constant(WarpSize));
}

const Term *blockSize(Executor &X) {
  const Term *Count = X.Make.constant(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Count =
        X.Make.multiply(Count, coordinate(X, Coordinate::BlockExtent, Axis));
  return Count;
}

void under(Executor &X, const Term *Condition, llvm::function_ref<void()> Run) {
  if (const std::optional<bool> Holds = X.Memory.decide(Condition)) {
    if (*Holds)
      Run();
    return;
  }
  State Skipping = X.Now;
  std::tie(X.Now.Taken, Skipping.Taken) =
      X.Memory.Branches.split(X.Now.Taken, Condition, X.Memory.At);
  Run();
  X.Memory.join(std::move(Skipping));
}

void endThreads(Executor &X) {
  Paths::noteReturn(X.Now.Taken, 1, X.Device->Entry);
  X.Now = State();
}

} // namespace cudalint::execute
