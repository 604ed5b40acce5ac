// Cooperative groups, told apart by their static types.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using api::Builtin;
using api::Coordinate;
using device::Event;

static const Term *blockSize(Executor &X) {
  const Term *Count = X.Make.constant(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Count =
        X.Make.multiply(Count, coordinate(X, Coordinate::BlockExtent, Axis));
  return Count;
}

static std::optional<Value> callBlockOrGrid(Executor &X, const Invocation &Call,
                                            Builtin Does, bool IsGrid) {
  if (Does == Builtin::GroupSync) {
    emit(X, IsGrid ? Event::GridBarrier : Event::BlockBarrier, X.Memory.At);
    return Value();
  }
  if (Does == Builtin::BlockIndex ||
      (!IsGrid &&
       (Does == Builtin::ThreadIndex || Does == Builtin::BlockExtents))) {
    storeCoordinates(X, Call.Into,
                     Does == Builtin::BlockIndex    ? Coordinate::Block
                     : Does == Builtin::ThreadIndex ? Coordinate::Thread
                                                    : Coordinate::BlockExtent);
    return Value();
  }
  if (Does != Builtin::GroupSize && Does != Builtin::GroupRank)
    return std::nullopt;
  const Term *Count = blockSize(X),
             *Rank = Does == Builtin::GroupSize ? Count : threadRank(X);
  for (unsigned Axis = 0; IsGrid && Axis < 3; ++Axis) {
    // A rank in the grid is no sign that the grid has more than one axis.
    if (Axis > 0 && X.trace() && !X.trace()->Shape.Grid[Axis]->isConstant())
      continue;
    Rank = X.Make.add(
        Rank, X.Make.multiply(coordinate(X, Coordinate::Block, Axis), Count));
    Count = X.Make.multiply(Count, coordinate(X, Coordinate::GridExtent, Axis));
  }
  return Does == Builtin::GroupSize ? Count : Rank;
}

static std::optional<Value> callTile(Executor &X, const Invocation &Call,
                                     Builtin Does, const api::Group &Tile) {
  Terms &Make = X.Make;
  const Term *Size = Make.constant(Tile.Size);
  if (Does == Builtin::GroupSize)
    return Size;
  if (Does == Builtin::GroupRank)
    return Make.binary(Op::Rem, threadRank(X), Size);
  if (Does == Builtin::TileRank || Does == Builtin::TileCount) {
    if (X.trace())
      X.trace()->KnowsOfWarps = true;
    // The usual spelling, thread_block_tile<32>, leaves the parent out.
    if (X.Device->TilesSplitBlock != true && !Tile.SplitsBlock)
      return resultOnDevice(X, Call, Make.unknown());
    return Make.binary(Op::Div,
                       Does == Builtin::TileRank
                           ? threadRank(X)
                           : Make.add(blockSize(X), Tile.Size - 1),
                       Size);
  }
  if (Tile.Size > WarpSize ||
      (Does != Builtin::GroupSync && Does != Builtin::TileOperation))
    return std::nullopt;
  const Term *FirstLane =
      Make.binary(Op::And, threadRank(X), Make.constant(WarpSize - Tile.Size));
  const Term *Lanes = Make.constant((Number(1) << Tile.Size) - 1);
  emit(X, Event::WarpSync, X.Memory.At, nullptr,
       Tile.Size == WarpSize ? Lanes : Make.binary(Op::Shl, Lanes, FirstLane))
      .Name = Call.Callee->Is.Name;
  return resultOnDevice(X, Call, Make.unknown(nullptr, OnExchange));
}

std::optional<Value> callGroup(Executor &X, const Invocation &Call,
                               Builtin Does) {
  const api::Group Of = api::groupOf(
      Call.Callee->Owner       ? TypeRef(*Call.Callee.In, Call.Callee->Owner)
      : Call.Arguments.empty() ? TypeRef()
                               : classOf(Call.Arguments[0]));
  if (Does == Builtin::Partition)
    X.Device->TilesSplitBlock =
        X.Device->TilesSplitBlock.value_or(true) && Of.Is == api::Group::Block;
  if (Does == Builtin::Partition || Does == Builtin::MakeGroup)
    return resultOnDevice(X, Call, X.Make.unknown());
  if (Of.Is == api::Group::None)
    return std::nullopt;
  return Of.Is == api::Group::Tile
             ? callTile(X, Call, Does, Of)
             : callBlockOrGrid(X, Call, Does, Of.Is == api::Group::Grid);
}

} // namespace cudalint::execute
