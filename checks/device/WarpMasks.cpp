// Compares the mask of each warp-wide operation with the lanes that get there.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

class MaskChecker {
public:
  MaskChecker(Search &In, const Event &Sync) : In(In), Sync(Sync) {}

  bool check(Evaluator &Block, unsigned FirstLane);

private:
  bool checkNamed(Thread Caller, Thread Named, uint32_t Mask);
  bool checkSource(Thread Caller, uint32_t Mask);
  bool checkData(Thread Caller, uint32_t Mask);
  bool meetsElsewhere(Thread Caller, Thread Absent, const Path *Link) const;
  bool report(MaskFault::Type Kind, Thread Caller, uint32_t Mask, unsigned Lane,
              const Path *Link = nullptr);

  Search &In;
  const Event &Sync;
};

/// The outermost link that a thread certainly fails.
const Path *turnsAwayAt(Thread Who, const Path *When) {
  while (!Who.mayTake(When->Parent))
    When = When->Parent;
  return When;
}

bool MaskChecker::report(MaskFault::Type Kind, Thread Caller, uint32_t Mask,
                         unsigned Lane, const Path *Link) {
  MaskFault Found{{In.witness(Sync, Caller)}, Kind, Mask};
  Found.Lane = Lane % WarpSize;
  Found.IsImplied = Sync.IsImplied;
  if (Link)
    Found.Absent = {.At = Link->Source, .Thread = In.name({Caller.In, Lane})};
  In.Found.emplace_back(std::move(Found));
  return true;
}

/// Since Volta, the same operation in another branch will do.
bool MaskChecker::meetsElsewhere(Thread Caller, Thread Absent,
                                 const Path *Link) const {
  const Term *Opposite = In.Run.Memory.Make.negate(Link->Condition);
  return !In.Run.Complete ||
         llvm::any_of(In.Run.Events, [&](const Event &Other) {
           if (Other.Kind != Event::Opaque &&
               (Other.Kind != Event::WarpSync || Other.Name != Sync.Name))
             return false;
           for (const Path *Each = Other.When; Each; Each = Each->Parent)
             if (Each->Condition == Opposite)
               return true;
           return Absent.mayTake(Other.When) && !Caller.mayTake(Other.When);
         });
}

bool MaskChecker::checkNamed(Thread Caller, Thread Named, uint32_t Mask) {
  const Path *Link = turnsAwayAt(Named, Sync.When);
  Assumptions Given(AnyParameters);
  const bool ByGuess = In.Run.Shape.BlockIsGuessed &&
                       mentions(Link->Condition, [](const Term *Each) {
                         return Each->Kind == Op::Extent;
                       });
  return !ByGuess && Link->Why != Path::NotReturned &&
         Given.takes(Caller, Sync.When) && Given.takes(Named, Link->Parent) &&
         !meetsElsewhere(Caller, Named, Link) &&
         report(MaskFault::NamesAbsentLane, Caller, Mask, Named.Rank, Link);
}

/// Nothing waits for a lane that has exited or was never launched, but its
/// value is undefined. The upper lanes of a reduction read such values
/// harmlessly, so only the first lane is asked.
bool MaskChecker::checkSource(Thread Caller, uint32_t Mask) {
  const Number Lane = Sync.SourceLane ? Caller(Sync.SourceLane) : Huge;
  if (!isKnown(Lane) || Lane < 0 || Lane >= WarpSize ||
      In.Run.Shape.BlockIsGuessed)
    return false;
  const Thread Source{Caller.In,
                      Caller.Rank / WarpSize * WarpSize + unsigned(Lane)};
  const bool Exists = Source.Rank < Caller.In->size();
  if (Exists && Source.mayTake(Sync.When))
    return false;
  const Path *Link = Exists ? turnsAwayAt(Source, Sync.When) : nullptr;
  if (Link && (Mask >> Lane & 1) && Link->Why != Path::NotReturned)
    return false;

  const Event *End = In.Run.Events.data() + In.Run.Events.size();
  const bool IsUsed = std::any_of(&Sync, End, [&](const Event &Store) {
    return Store.isAccess() && Store.Kind != Event::Read &&
           Store.Value->has(OnExchange) &&
           Assumptions(AnyParameters).takes(Caller, Store.When) &&
           In.flowsFrom(Store.Value, Caller,
                        [&](const Term *Each) { return Each == Sync.Result; });
  });
  return IsUsed &&
         report(MaskFault::ReadsMissingLane, Caller, Mask, Source.Rank, Link);
}

bool MaskChecker::checkData(Thread Caller, uint32_t Mask) {
  const Thread Next{Caller.In, Caller.Rank + 1};
  if (Next.Rank >= Caller.In->size() || !Caller.sharesWarp(Next) ||
      !(Mask >> Next.Rank % WarpSize & 1))
    return false;
  for (const Path *Link = Sync.When; Link->Parent; Link = Link->Parent) {
    const Term *Test = Link->Condition;
    if (Link->Why == Path::NotReturned || !Test->has(OnGlobalData) ||
        Test->has(OnUnknown | OnSharedData))
      continue;
    // Data whose bits are counted may be a mask that the lanes have in common.
    if (mentions(Test, [](const Term *Each) { return Each->Kind == Op::Ones; }))
      continue;
    Assumptions Given(AnyInput), Split(HasWork | Data);
    if (Given.takes(Caller, Sync.When) && Given.takes(Next, Link->Parent) &&
        Split.holds(Caller, Test, true) && Split.holds(Next, Test, false) &&
        Split.relyOn(Data) && In.varies(Test, Caller, Next) &&
        !meetsElsewhere(Caller, Next, Link))
      return report(MaskFault::NamesAbsentLane, Caller, Mask, Next.Rank, Link);
  }
  return false;
}

bool MaskChecker::check(Evaluator &Block, unsigned FirstLane) {
  const Threads &Arriving = Block.possible(Sync.When);
  const Column Masks = Block(Sync.Value);
  const unsigned Lanes = std::min(WarpSize, Block.size() - FirstLane);
  uint32_t Absent = 0;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    Absent |= uint32_t(!Arriving[FirstLane + Lane]) << Lane;
  // A mask for a small block says nothing if the block is only a guess.
  const bool KnowsCallers =
      !In.Run.Shape.BlockIsGuessed || Sync.When->Whole->has(OnIndex);

  std::optional<uint32_t> Checked;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
    const Thread Caller{&Block, FirstLane + Lane};
    const Number Value = Masks[Caller.Rank];
    if (!Arriving[Caller.Rank] || !isKnown(Value))
      continue;
    const uint32_t Mask = Value;
    if (!(Mask >> Lane & 1) && KnowsCallers &&
        Assumptions(HasWork | Uniform | GridBound).takes(Caller, Sync.When))
      return report(MaskFault::OmitsCaller, Caller, Mask, Lane);
    if (Checked == Mask)
      continue;
    const bool IsFirst = !std::exchange(Checked, Mask);
    if (const uint32_t Missing = Mask & Absent)
      if (checkNamed(Caller, {&Block, FirstLane + llvm::countr_zero(Missing)},
                     Mask))
        return true;
    if (IsFirst && (checkSource(Caller, Mask) ||
                    (FirstLane == 0 && checkData(Caller, Mask))))
      return true;
  }
  return false;
}

} // namespace

void findMaskFaults(Search &In) {
  Search::Sampler Sample(limits::MaskSamples);
  for (const Event &Sync : In.Run.Events) {
    if (Sync.Kind != Event::WarpSync || !Sync.Value ||
        Sync.Value->has(OnUnknown) ||
        (Sync.Value->is(UINT32_MAX) && !Sync.When->Whole->has(OnThread) &&
         In.Run.Shape.threads() % WarpSize == 0) ||
        !Sample.admits(Sync))
      continue;
    const bool Faulty =
        llvm::any_of(In.blocksFor(Sync.When), [&](Evaluator *Block) {
          for (unsigned First = 0; First < Block->size() && !In.spent(WarpSize);
               First += WarpSize)
            if (MaskChecker(In, Sync).check(*Block, First))
              return true;
          return false;
        });
    if (Faulty)
      Sample.close(Sync);
  }
}

} // namespace cudalint::device
