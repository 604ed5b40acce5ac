// Cooperative groups, told apart by their static types.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using api::Builtin;
using api::Coordinate;
using device::Event;

bool synchronise(Executor &X, const api::Group &Which, llvm::StringRef Name) {
  if (Which.Is == api::Group::None || Which.Size > WarpSize)
    return false;
  if (Which.Is != api::Group::Tile) {
    emit(X,
         Which.Is == api::Group::Grid      ? Event::GridBarrier
         : Which.Is == api::Group::Cluster ? Event::ClusterBarrier
                                           : Event::BlockBarrier,
         X.Memory.At);
    return true;
  }
  Terms &Make = X.Make;
  const Term *FirstLane =
      Make.binary(Op::And, threadRank(X), Make.constant(WarpSize - Which.Size));
  const Term *Lanes = Make.constant((Number(1) << Which.Size) - 1);
  emit(X, Event::WarpSync, X.Memory.At, nullptr,
       Which.Size == WarpSize ? Lanes : Make.binary(Op::Shl, Lanes, FirstLane))
      .Name = Name;
  return true;
}

static std::optional<Value> callCluster(Executor &X, const Invocation &Call,
                                        Builtin Does) {
  Terms &Make = X.Make;
  switch (Does) {
  case Builtin::BlockRank:
    return rankInCluster(X);
  case Builtin::BlockCount:
    return clusterSize(X);
  case Builtin::GroupSize:
    return Make.multiply(clusterSize(X), blockSize(X));
  case Builtin::GroupRank:
    return Make.add(Make.multiply(rankInCluster(X), blockSize(X)),
                    threadRank(X));
  case Builtin::MapToPeer:
    return mapToPeer(X, Call.Arguments[Call.Arguments.size() - 2].Is,
                     Call.Arguments.back().Is.Is);
  default:
    // The other functions of a cluster only tell its shape.
    return resultOnDevice(X, Call,
                          Make.symbol({}, OnParameter | OnBlock | OnUnknown));
  }
}

static std::optional<Value> callBlockOrGrid(Executor &X, const Invocation &Call,
                                            Builtin Does, bool IsGrid) {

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
  if (Does != Builtin::TileOperation ||
      !synchronise(X, Tile, Call.Callee->Is.Name))
    return std::nullopt;
  return resultOnDevice(X, Call, Make.unknown(nullptr, OnExchange));
}

std::optional<Value> callGroup(Executor &X, const Invocation &Call,
                               Builtin Does) {
  const TypeRef Class = Call.Callee->Owner
                            ? TypeRef(*Call.Callee.In, Call.Callee->Owner)
                        : Call.Arguments.empty() ? TypeRef()
                                                 : classOf(Call.Arguments[0]);
  const api::Group Of = api::groupOf(Class);
  // Ranks follow the lanes, so the first lane leads whichever group it is in.
  if (Does == Builtin::GroupRank && api::isCoalescedGroup(Class))
    return X.Make.select(X.Make.truth(X.Make.binary(Op::Rem, threadRank(X),
                                                    X.Make.constant(WarpSize))),
                         X.Make.unknown(), X.Make.constant(0));
  if (Does == Builtin::Partition)
    X.Device->TilesSplitBlock =
        X.Device->TilesSplitBlock.value_or(true) && Of.Is == api::Group::Block;
  if (Does == Builtin::Partition || Does == Builtin::MakeGroup)
    return resultOnDevice(X, Call, X.Make.unknown());
  if (Of.Is == api::Group::None)
    return std::nullopt;
  if (Does == Builtin::GroupSync)
    return synchronise(X, Of, Call.Callee->Is.Name) ? std::optional(Value())
                                                    : std::nullopt;
  if (Of.Is == api::Group::Cluster)
    return callCluster(X, Call, Does);
  return Of.Is == api::Group::Tile
             ? callTile(X, Call, Does, Of)
             : callBlockOrGrid(X, Call, Does, Of.Is == api::Group::Grid);
}

} // namespace cudalint::execute
