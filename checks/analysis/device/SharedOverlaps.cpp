// All extern __shared__ arrays begin at one address. Using two as views of the
// same bytes is fine; storing to one and expecting the other to last is not.

#include "checks/analysis/device/Search.h"

namespace cudalint::device {
namespace {

constexpr unsigned Samples = 4;
constexpr int64_t MostBytes = 16;

struct Store {
  const Event *Access = nullptr;
  Thread Who;
};

struct Byte {
  Store Last, Overwritten;
  /// Read through another array since, which is thus a view.
  bool Viewed = false;
};

/// A helper may declare the memory anew, to work on its caller's data.
bool areNeighbours(const Region &A, const Region &B) {
  return &A != &B && A.Name->getDeclContext() == B.Name->getDeclContext();
}

bool readsDestroyed(Search &In, const Byte &State, Store Reader) {
  Assumptions Given(AnyParameters);
  for (const Store &Each : {State.Overwritten, State.Last, Reader})
    if (In.spent(20) || !Given.takes(Each.Who, Each.Access->When))
      return false;
  In.Found.emplace_back(
      SharedOverlap{{In.witness(*State.Last.Access, State.Last.Who)},
                    State.Last.Access->region().Name,
                    Reader.Access->region().Name,
                    In.witness(*Reader.Access, Reader.Who)});
  return true;
}

} // namespace

void findSharedOverlaps(Search &In) {
  const auto IsDynamic = [](const Region &Each) {
    return Each.Where == Space::DynamicShared;
  };
  if (llvm::count_if(In.Run.Regions, IsDynamic) < 2)
    return;

  Evaluator &Block = In.block();
  llvm::DenseMap<uint64_t, Byte> Bytes;
  llvm::DenseMap<const Region *, const Event *> LastStore;
  Search::Sampler Sample(Samples);
  for (const Event &Access : In.Run.Events) {
    if (Access.isBarrier())
      Sample = Search::Sampler(Samples);
    if (!Access.isAccess() || !IsDynamic(Access.region()) ||
        !Sample.admits(Access) || In.spent(MostBytes * Block.size()))
      continue;
    const Region *Array = &Access.region();
    for (unsigned Rank = 0; Rank < Block.size(); ++Rank) {
      const Thread Who{&Block, Rank};
      if (!Who.mayTake(Access.When))
        continue;
      const uint64_t Start = Who(Access.Address);
      for (int64_t At = 0; At < std::min(Access.Size, MostBytes); ++At) {
        Byte &State = Bytes[(Start + At) << 1 >> 1];
        const Region *Holder =
            State.Last.Access ? &State.Last.Access->region() : nullptr;
        if (Access.Kind != Event::Read) {
          if (Holder && Holder != Array)
            State.Overwritten = areNeighbours(*Holder, *Array) && !State.Viewed
                                    ? State.Last
                                    : Store();
          State.Last = {&Access, Who};
          State.Viewed = false;
          LastStore[Array] = &Access;
        } else if (State.Overwritten.Access &&
                   &State.Overwritten.Access->region() == Array) {
          // An array that is filled anew takes its turn, in as much as it
          // needs.
          const bool Refilled = LastStore[Array] > State.Last.Access &&
                                LastStore[Array]->When->Whole->has(OnIndex);
          if (!Refilled && readsDestroyed(In, State, {&Access, Who}))
            return;
        } else {
          State.Viewed |= Holder != Array;
        }
      }
    }
  }
}

} // namespace cudalint::device
