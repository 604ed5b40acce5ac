// Finds uses of another block's shared memory that no cluster barrier orders.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

bool mayOrderBlocks(const Event &Each) {
  return Each.Kind == Event::GridBarrier ||
         Each.Kind == Event::ClusterBarrier ||
         Each.Kind == Event::ClusterArrive || Each.Kind == Event::Opaque ||
         Each.Kind >= Event::MbarrierArrive;
}

Point blockOfRank(const Dim &Cluster, int64_t Rank) {
  return {{},
          {Rank % Cluster[0], Rank / Cluster[0] % Cluster[1],
           Rank / (Cluster[0] * Cluster[1])}};
}

struct Visit {
  Thread Who;
  int64_t Peer;
};

/// A thread of the first or the second block that goes to another block.
std::optional<Visit> findVisit(Search &In, const Event &Access,
                               const Dim &Cluster) {
  const int64_t Blocks = Cluster[0] * Cluster[1] * Cluster[2];
  for (int64_t Own = 0; Own < std::min<int64_t>(Blocks, 2); ++Own) {
    Evaluator &Block = In.block(blockOfRank(Cluster, Own));
    const Column Peers = Block(Access.object().Peer);
    for (unsigned Rank = 0; Rank < Block.size() && !In.spent(10); ++Rank) {
      // The data may choose any block.
      const Number Peer = isKnown(Peers[Rank]) ? Peers[Rank]
                          : Access.object().Peer->has(OnGlobalData) ? !Own
                                                                    : Own;
      if (Peer != Own && Peer >= 0 && Peer < Blocks &&
          Assumptions(AnyInput).takes({&Block, Rank}, Access.When))
        return Visit{{&Block, Rank}, int64_t(Peer)};
    }
  }
  return std::nullopt;
}

/// The owner's access to the same bytes, between the same cluster barriers.
bool findRaceWithOwner(Search &In, const Event &Access, const Visit &Made,
                       llvm::ArrayRef<Event> Interval, const Dim &Cluster) {
  const Number Offset = Made.Who(Access.Address);
  Evaluator &Owner = In.block(blockOfRank(Cluster, Made.Peer));
  Search::Sampler Sample(limits::SharedSamples);
  for (const Event &Own : Interval) {
    if (!Own.isAccess() || !Own.object().isShared() ||
        Own.object().Global != Access.object().Global || Own.Summary ||
        (Own.Kind == Access.OnPeer && Own.Kind != Event::Write) ||
        !isKnown(Offset) || !Sample.admits(Own) || In.spent(Owner.size()))
      continue;
    const Column Offsets = Owner(Own.Address);
    for (unsigned Rank = 0; Rank < Owner.size(); ++Rank) {
      Assumptions Given(AnyInput);
      if (Offsets[Rank] != Offset || !Given.takes(Made.Who, Access.When) ||
          !Given.takes({&Owner, Rank}, Own.When))
        continue;
      Event Visiting = Access;
      Visiting.Kind = Access.OnPeer;
      Conflict Found{{In.witness(Visiting, Made.Who)},
                     Conflict::ReadAndWrite,
                     Conflict::ClusterBarrier,
                     In.witness(Own, {&Owner, Rank}),
                     Own.object().Named};
      In.Found.emplace_back(std::move(Found));
      return true;
    }
  }
  return false;
}

} // namespace

void findPeerFaults(Search &In) {
  const llvm::ArrayRef<Event> All = In.Run.Events;
  if (!In.Run.UsesPeers)
    return;
  // Code that maps another block's memory is meant for two at least.
  const Dim Cluster = In.Run.Shape.Cluster.value_or(Dim{2, 1, 1});
  Search::Sampler Sample(limits::SharedSamples);
  for (const Event &Access : All) {
    if (Access.Kind != Event::PeerAccess || !Sample.admits(Access))
      continue;
    const std::optional<Visit> Made = findVisit(In, Access, Cluster);
    if (!Made)
      continue;
    const Event *First = &Access, *Last = &Access;
    while (First != All.begin() && !mayOrderBlocks(First[-1]))
      --First;
    while (Last != All.end() && !mayOrderBlocks(*Last))
      ++Last;
    const bool IsEarly = First == All.begin();
    if (IsEarly || (Last == All.end() && In.Run.Complete)) {
      Event Visiting = Access;
      Visiting.Kind = Access.OnPeer;
      In.Found.emplace_back(
          AbsentPeer{{In.witness(Visiting, Made->Who)}, Made->Peer, IsEarly});
      Sample.close(Access);
    } else if (!Access.Summary && !Access.Volatile &&
               findRaceWithOwner(In, Access, *Made, {First, Last}, Cluster)) {
      Sample.close(Access);
    }
  }
}

} // namespace cudalint::device
