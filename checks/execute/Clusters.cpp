// A block's place in its cluster, and the shared memory of the others.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using device::Event;

static std::optional<Dim> clusterOf(const Executor &X) {
  return X.trace()         ? X.trace()->Shape.Cluster
         : X.Device->Under ? X.Device->Under->Cluster
                           : std::nullopt;
}

const Term *clusterSize(Executor &X) {
  if (const std::optional<Dim> Along = clusterOf(X))
    return X.Make.constant(Number((*Along)[0]) * (*Along)[1] * (*Along)[2]);
  return X.Make.leaf(Op::Symbol, -10, {1, MaxClusterSize}, OnParameter);
}

const Term *rankInCluster(Executor &X) {
  Terms &Make = X.Make;
  const std::optional<Dim> Along = clusterOf(X);
  if (!Along)
    return Make.leaf(Op::Symbol, -11, {0, MaxClusterSize - 1},
                     OnParameter | OnBlock);
  const Term *Rank = Make.constant(0);
  for (unsigned Axis = 3; Axis-- > 0;)
    if (const Term *Extent = Make.constant((*Along)[Axis]); !Extent->is(1))
      Rank = Make.add(Make.multiply(Rank, Extent),
                      Make.binary(Op::Rem,
                                  coordinate(X, api::Coordinate::Block, Axis),
                                  Extent));
  return Rank;
}

void meetInCluster(Executor &X, bool Waits) {
  emit(X, Waits ? Event::ClusterBarrier : Event::ClusterArrive, X.Memory.At);
}

Value mapToPeer(Executor &X, const Value &Address, const Term *Rank) {
  if (clusterSize(X)->is(1))
    return Address;
  const Object *Own = Address.target();
  if (X.trace())
    X.trace()->UsesPeers = true;
  if (!Own || !Own->isShared())
    return X.Make.unknown();
  // The other blocks do the same to this one.
  Own->EverEscaped = true;
  Object &Theirs = X.Memory.discover(Space::Shared);
  Theirs.Named = Own->Named;
  Theirs.Global = Own->Global;
  Theirs.Peer = Rank;
  return X.Make.add(X.Make.base(Theirs), X.Make.offset(Address.Is));
}

} // namespace cudalint::execute
