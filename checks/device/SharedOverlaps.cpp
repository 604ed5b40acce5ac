// All extern __shared__ arrays begin at one address. Using two as views of the
// same bytes is fine; storing to one and expecting the other to last is not.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

constexpr int64_t MostBytes = 16;

struct Storing {
  const Event *Access = nullptr;
  Thread Who;
};

struct Byte {
  Storing Last, Overwritten;
  /// Read through another array since, which is thus a view.
  bool Viewed = false;
};

/// A helper may declare the memory anew, to work on its caller's data.
bool areNeighbours(const Object &A, const Object &B) {
  return &A != &B && A.Global.In == B.Global.In &&
         A.Global->Owner == B.Global->Owner;
}

bool readsDestroyed(Search &In, const Byte &State, Storing Reader) {
  Assumptions Given(AnyParameters);
  for (const Storing &Each : {State.Overwritten, State.Last, Reader})
    if (In.spent(20) || !Given.takes(Each.Who, Each.Access->When))
      return false;
  In.Found.emplace_back(
      SharedOverlap{{In.witness(*State.Last.Access, State.Last.Who)},
                    State.Last.Access->object().Named,
                    Reader.Access->object().Named,
                    In.witness(*Reader.Access, Reader.Who)});
  return true;
}

} // namespace

void findSharedOverlaps(Search &In) {
  const auto IsDynamic = [](const Object &Each) {
    return Each.IsDynamicShared;
  };
  if (llvm::count_if(In.Run.Memory.objects(), IsDynamic) < 2)
    return;

  Evaluator &Block = In.block();
  llvm::DenseMap<uint64_t, Byte> Bytes;
  llvm::DenseMap<const Object *, const Event *> LastStore;
  Search::Sampler Sample(limits::OverlapSamples);
  for (const Event &Access : In.Run.Events) {
    if (Access.isBarrier())
      Sample = Search::Sampler(limits::OverlapSamples);
    if (!Access.isAccess() || !IsDynamic(Access.object()) ||
        !Sample.admits(Access) || In.spent(MostBytes * Block.size()))
      continue;
    const Object *Array = &Access.object();
    for (unsigned Rank = 0; Rank < Block.size(); ++Rank) {
      const Thread Who{&Block, Rank};
      if (!Who.mayTake(Access.When))
        continue;
      const uint64_t Start = Who(Access.Address);
      for (int64_t At = 0; At < std::min(Access.Size, MostBytes); ++At) {
        Byte &State = Bytes[(Start + At) << 1 >> 1];
        const Object *Holder =
            State.Last.Access ? &State.Last.Access->object() : nullptr;
        if (Access.Kind != Event::Read) {
          if (Holder && Holder != Array)
            State.Overwritten = areNeighbours(*Holder, *Array) && !State.Viewed
                                    ? State.Last
                                    : Storing();
          State.Last = {&Access, Who};
          State.Viewed = false;
          LastStore[Array] = &Access;
        } else if (State.Overwritten.Access &&
                   &State.Overwritten.Access->object() == Array) {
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
