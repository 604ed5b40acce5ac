// Finds two threads that touch one location between two barriers.

#include "checks/device/ConflictKinds.h"
#include "checks/device/ThreadChoice.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::device {
namespace {

using Accesses = llvm::ArrayRef<const Event *>;

/// What is known of two places in the code.
struct Pairing {
  unsigned Failures = 0;
  std::optional<Conflict> Best;

  bool isSettled() const {
    return Failures > limits::FailedPairings ||
           (Best && Best->Needs != Conflict::WarpBarrier);
  }
};

class ConflictFinder {
public:
  explicit ConflictFinder(Search &In);
  /// With a second block, only conflicts between the two count. With unanimous
  /// votes, only those in shared memory that votes index.
  void scan(Evaluator &First, Evaluator *Second = nullptr);

private:
  void examine(Accesses All);
  void compare(Accesses Chosen, int64_t Granule, Evaluator &Storing,
               Evaluator &Probing);
  void judge(const Touch &First, const Touch &Second, Pairing &Pair);
  bool mayBeOrdered(const Touch &First, const Touch &Second) const;
  bool existInAnyBlock(const Touch &First, const Touch &Second) const;

  Search &In;
  const Trace &Run;
  Evaluator *OwnBlock = nullptr, *OtherBlock = nullptr;
  Location Since;
  ConflictKinds Kinds{In};
  /// For each event, the warp-wide operations before it.
  std::vector<unsigned> WarpSyncs;
  /// Paths under which only some threads synchronise, by the kind of event.
  std::map<Event::Type, llvm::DenseSet<const Path *>> Synchronising;
  llvm::MapVector<std::tuple<const void *, const void *, unsigned>, Pairing>
      Pairs;
  Threads Likely;
  bool MayBeLinear = flattensBlock(In);
  /// One thread tells its block what an atomic returned, as with a ticket.
  bool SharesTicket = false;
};

/// A summarised round may stand next to what follows the loop only if it is
/// like the last round.
bool isTypical(const Event &Access) {
  for (const Path *Link = Access.When; Access.Summary && Link;
       Link = Link->Parent)
    if (Link->Why == Path::Branch && Link->Condition->has(OnIteration))
      return false;
  return true;
}

bool isOpenBallot(const Term *Each) {
  return Each->Kind == Op::Ballot && Each->has(Symbolic);
}

/// As when the lanes that have found something pack it into a list.
bool isIndexedByVote(const Event &Access) {
  return Access.isAccess() && Access.object().isShared() &&
         Access.Address->has(Scrambled) &&
         mentions(Access.Address, isOpenBallot);
}

/// Whether both threads can vote yes in each ballot that the accesses rest on.
bool canVoteYes(Assumptions &Given, const Touch &First, const Touch &Second) {
  for (const Event *Access : {First.Access, Second.Access})
    for (const Term *Whole : {Access->Address, Access->When->Whole})
      if (mentions(Whole, [&](const Term *Each) {
            return isOpenBallot(Each) &&
                   !(Given.holds(First.Who, Each->left(), true) &&
                     Given.holds(Second.Who, Each->left(), true));
          }))
        return false;
  return true;
}

ConflictFinder::ConflictFinder(Search &In)
    : In(In), Run(In.Run), Likely(likelyThreads(In)) {
  unsigned Count = 0;
  for (const Event &Each : Run.Events) {
    WarpSyncs.push_back(Count);
    Count += Each.Kind == Event::WarpSync;
    SharesTicket |=
        Each.Kind == Event::Write && Each.object().isShared() &&
        (Each.Value->has(OnHandshake) || Each.When->Whole->has(OnHandshake));
    if (!Each.isBarrier() && Each.Kind != Event::WarpSync && !Each.isHandoff())
      continue;
    auto &Links = Synchronising[Each.isBarrier()   ? Event::BlockBarrier
                                : Each.isHandoff() ? Event::Opaque
                                                   : Each.Kind];
    for (const Path *Link = Each.When; Link; Link = Link->Parent)
      if (Link->Condition->has(OnThread) && !Links.insert(Link).second)
        break;
  }
}

void ConflictFinder::scan(Evaluator &First, Evaluator *Second) {
  const bool Unanimous = First.where().Unanimous;
  OwnBlock = &First;
  OtherBlock = Second;
  Since = {};
  llvm::MapVector<const Object *, std::vector<const Event *>> Interval;
  const auto Flush = [&] {
    for (const auto &[Memory, All] : Interval)
      if (!Unanimous ||
          llvm::any_of(llvm::make_pointee_range(All), isIndexedByVote))
        examine(All);
    Interval.clear();
  };
  for (const Event &Each : Run.Events) {
    if ((Each.isHandoff() && (Each.Kind != Event::Collective || !Second)) ||
        (Each.isBarrier() && (Each.Kind != Event::BlockBarrier || !Second))) {
      Flush();
      Since = Each.At;
    }
    if (!Each.isAccess() || Each.Locked || Each.Via != Channel::Thread ||
        (Each.Address->has(OnUnknown) && !(Unanimous && isIndexedByVote(Each) &&
                                           isKnown(First(Each.Address)[0]))))
      continue;
    const Object &Memory = Each.object();
    const bool OnePerGrid =
        Memory.isGlobal() && !(Memory.Pointer && Memory.Pointer->has(OnBlock));
    if (Second ? OnePerGrid : !Memory.isLocal())
      Interval[Memory.IsDynamicShared ? nullptr : &Memory].push_back(&Each);
  }
  Flush();
  for (auto &[Places, Pair] : Pairs)
    if (Pair.Best)
      In.Found.emplace_back(std::move(*Pair.Best));
  Pairs.clear();
}

void ConflictFinder::examine(Accesses All) {
  if (llvm::all_equal(llvm::map_range(All, [](auto *A) { return A->Kind; })) &&
      All.front()->Kind != Event::Write &&
      !(OtherBlock &&
        llvm::any_of(All, [](const Event *Each) { return Each->WithinBlock; })))
    return;
  const bool Shared = All.front()->object().isShared();
  Search::Sampler Sample(Shared ? limits::SharedSamples
                                : limits::GlobalSamples);
  llvm::DenseSet<std::tuple<const void *, const void *, const void *, unsigned>>
      Seen;
  std::vector<const Event *> Chosen;
  int64_t Granule = 16;
  Kinds.Loads.clear();
  for (const Event *Each : All) {
    if (Each->Kind == Event::Read)
      Kinds.Loads.insert(Each->Value);
    const unsigned Phase =
        WarpSyncs[Each - Run.Events.data()] << 2 | Each->Kind;
    if (Each->Size == 0 || (!Shared && Each->Volatile) || !isTypical(*Each) ||
        !Seen.insert({keyOf(Each->At), Each->Address, Each->When, Phase})
             .second ||
        !Sample.admits(*Each))
      continue;
    Chosen.push_back(Each);
    Granule = std::min(Granule, Each->Size & -Each->Size);
  }
  compare(Chosen, Granule, *OwnBlock, OtherBlock ? *OtherBlock : *OwnBlock);
  // The first block's reads against the second's stores.
  const bool ReadsElsewhere = llvm::any_of(Chosen, [&](const Event *Each) {
    return Each->Address != Chosen.front()->Address;
  });
  if (OtherBlock && ReadsElsewhere)
    compare(Chosen, Granule, *OtherBlock, *OwnBlock);
}

void ConflictFinder::compare(Accesses Chosen, int64_t Granule,
                             Evaluator &Storing, Evaluator &Probing) {
  const int Shift = llvm::countr_zero(uint64_t(Granule));
  llvm::DenseMap<uint64_t, int> Latest;
  std::vector<Touch> Touches;
  const auto EachTouch = [&](const Event *Access, Evaluator &Block, auto Use) {
    const Threads Active = Block.possible(Access->When) & Likely;
    if (Active.none() || In.spent(2ULL * Likely.count()))
      return;
    const Column Addresses = Block(Access->Address);
    const int64_t Count =
        std::min<int64_t>(Access->Size >> Shift, limits::Granules);
    const bool Bounded = Access->object().isStaticShared();
    for (unsigned Rank = 0; Rank < Block.size(); ++Rank) {
      const Number Address = Addresses[Rank];
      if (!Active[Rank] ||
          (Bounded && isKnown(Address) &&
           (Address < Access->Low ||
            Address >=
                std::min(Access->High, Access->object().bytes().value_or(0)))))
        continue;
      for (int64_t Step = 0; Step < Count; ++Step)
        Use(Touch{Access, {&Block, Rank}, Address},
            (uint64_t(Address >> Shift) + Step) << 1 >> 1);
    }
  };

  // Of the threads that store to one place, two neighbours and one from
  // another warp are enough.
  for (const Event *Access : Chosen)
    if (Access->Kind != Event::Read)
      EachTouch(Access, Storing, [&](Touch Store, uint64_t Key) {
        int &Head = Latest.try_emplace(Key, -1).first->second;
        unsigned Kept = 0;
        for (int At = Head; At >= 0 && Touches[At].Access == Access;
             At = Touches[At].Previous)
          ++Kept;
        if (Kept > 2 || (Kept == 2 && Touches[Head].Who.sharesWarp(Store.Who)))
          return;
        Store.Previous = std::exchange(Head, Touches.size());
        Touches.push_back(Store);
      });

  for (const Event *Access : Chosen)
    EachTouch(Access, Probing, [&](const Touch &Probe, uint64_t Key) {
      for (int At = Latest.lookup_or(Key, -1); At >= 0;
           At = Touches[At].Previous) {
        const Touch &Store = Touches[At];
        const Number Gap = minus(Probe.Address, Store.Address);
        if (Store.Who == Probe.Who || Gap >= Store.Access->Size ||
            Gap <= -Access->Size ||
            (Access->Kind == Event::Atomic &&
             Store.Access->Kind == Event::Atomic &&
             !(OtherBlock &&
               (Access->WithinBlock || Store.Access->WithinBlock))) ||
            In.spent(1))
          continue;
        const bool StoreFirst =
            Store.Access < Access ||
            (Store.Access == Access &&
             (OtherBlock || Store.Who.Rank < Probe.Who.Rank));
        const Touch &First = StoreFirst ? Store : Probe;
        const Touch &Second = StoreFirst ? Probe : Store;
        if (mayBeOrdered(First, Second) || !existInAnyBlock(First, Second))
          continue;
        Pairing &Pair =
            Pairs[{keyOf(First.Access->At), keyOf(Second.Access->At),
                   First.Access->Kind << 2 | Second.Access->Kind}];
        if (!Pair.isSettled() &&
            !(Pair.Best && First.Who.sharesWarp(Second.Who)))
          judge(First, Second, Pair);
      }
    });
}

bool ConflictFinder::mayBeOrdered(const Touch &First,
                                  const Touch &Second) const {
  if (OtherBlock)
    return SharesTicket && (First.Access->When->Whole->has(OnSharedData) ||
                            Second.Access->When->Whole->has(OnSharedData));
  const Event *Begin = Run.Events.data();
  const bool OneWarp = First.Who.sharesWarp(Second.Who);
  if ((OneWarp || Run.Shape.BlockIsGuessed) &&
      WarpSyncs[First.Access - Begin] != WarpSyncs[Second.Access - Begin] &&
      (OneWarp || !Run.KnowsOfWarps))
    return true;

  // Where branches synchronise with one another, the order of the trace is not
  // the order in time.
  const Path *Fork = commonAncestor(First.Access->When, Second.Access->When);
  const auto Under = [&](const Touch &Side, Event::Type Kind) {
    const auto Links = Synchronising.find(Kind);
    for (const Path *Link = Side.Access->When;
         Link != Fork && Links != Synchronising.end(); Link = Link->Parent)
      if (Links->second.contains(Link))
        return true;
    return false;
  };
  const auto BothUnder = [&](Event::Type Kind) {
    return Under(First, Kind) && Under(Second, Kind);
  };
  return Under(First, Event::Opaque) || Under(Second, Event::Opaque) ||
         BothUnder(Event::BlockBarrier) ||
         (OneWarp && BothUnder(Event::WarpSync));
}

/// Stores of far-apart threads may collide only because the guess is too large.
bool ConflictFinder::existInAnyBlock(const Touch &First,
                                     const Touch &Second) const {
  if (MayBeLinear && !OtherBlock &&
      Run.Shape.thread(First.Who.Rank)[0] ==
          Run.Shape.thread(Second.Who.Rank)[0] &&
      !movesAcrossRows(First.Access->Address) &&
      !movesAcrossRows(Second.Access->Address))
    return false;
  // The guessed row may be shorter than the code's own.
  for (unsigned Axis = 0; Run.Shape.BlockIsGuessed && !OtherBlock && Axis < 2;
       ++Axis)
    if (Run.Shape.thread(First.Who.Rank)[Axis] !=
            Run.Shape.thread(Second.Who.Rank)[Axis] &&
        First.Access->When == Second.Access->When &&
        keepsToRow(*First.Access, Axis))
      return false;
  if (!Run.Shape.BlockIsGuessed || (First.Access->object().isShared() &&
                                    (First.Access->Kind != Event::Write ||
                                     Second.Access->Kind != Event::Write)))
    return true;
  const auto IsNearOrigin = [&](const Touch &Side) {
    return *llvm::max_element(Run.Shape.thread(Side.Who.Rank)) <= !OtherBlock;
  };
  return IsNearOrigin(First) && IsNearOrigin(Second);
}

void ConflictFinder::judge(const Touch &First, const Touch &Second,
                           Pairing &Pair) {
  const Event &A = *First.Access, &B = *Second.Access;
  // A flag may be how the host says that there is only one block.
  const bool GridIsGuessed = OtherBlock && !Run.Shape.gridIsKnown();
  Assumptions Given(GridIsGuessed ? HasWork | GridBound | BlockBound
                                  : AnyInput);
  const bool Meet =
      Given.takes(First.Who, A.When) && Given.takes(Second.Who, B.When) &&
      (!OwnBlock->where().Unanimous || canVoteYes(Given, First, Second));
  const std::optional<Conflict::Type> Kind =
      Meet ? Kinds.classify(First, Second, Given.relyOn(Data)) : std::nullopt;
  In.spent(100);
  if (!Kind) {
    // If the data keep two neighbours apart, they may keep all threads apart.
    Pair.Failures +=
        &A == &B && Given.relyOn(Data) ? limits::FailedPairings + 1 : 1;
    return;
  }

  // An unknown bound may be what keeps each thread inside its own row or part.
  if (Given.relyOn(BlockBound) && B.object().isShared() &&
      (straysIntoNextWarp(In, A, First.Who.Rank) ||
       straysIntoNextWarp(In, B, Second.Who.Rank) ||
       walksPastKnownEnd(In, A, First.Who) ||
       walksPastKnownEnd(In, B, Second.Who))) {
    ++Pair.Failures;
    return;
  }

  // A kernel meant for one block may use blockIdx out of habit.
  if (GridIsGuessed && *Kind != Conflict::Update && A.Kind != Event::Atomic &&
      B.Kind != Event::Atomic && !Run.Shape.GridGrows) {
    Pair.Failures += limits::FailedPairings + 1;
    return;
  }

  Conflict Found{{In.witness(B, Second.Who)}, *Kind};
  Found.Identity = {keyOf(A.At), *Kind};
  Found.Other = In.witness(A, First.Who);
  Found.Memory = B.object().Named;
  Found.Since = Since;
  Found.AcrossBlocks = OtherBlock;
  // A thread that walks through what all warps store meets its own warp first.
  const Event &Read = A.Kind == Event::Read ? A : B;
  const Event &Store = A.Kind == Event::Read ? B : A;
  const bool WalksAll =
      Read.Kind == Event::Read && !Read.Address->has(OnThread) &&
      Store.Address->has(OnThread) && In.block().possible(Store.When)[WarpSize];
  if (B.object().isShared() && &A != &B)
    Found.Needs = First.Who.sharesWarp(Second.Who) && !WalksAll
                      ? Conflict::WarpBarrier
                      : Conflict::BlockBarrier;
  Pair.Best = std::move(Found);
}

} // namespace

void findConflicts(Search &In) {
  ConflictFinder Finder(In);
  if (In.Run.Shape.threads() > 1)
    Finder.scan(In.block());
  if (llvm::any_of(In.Run.Events, isIndexedByVote))
    Finder.scan(In.block({.Unanimous = true}));
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Term *Blocks = In.Run.Shape.Grid[Axis];
    Point Next;
    Next.Block[Axis] = 1;
    if (Blocks->isConstant() ? Blocks->Bounds.Low > 1
                             : In.Run.UsesBlockAxis[Axis])
      Finder.scan(In.block(), &In.block(Next));
  }
  if (const int64_t Far =
          In.Run.Shape.gridIsKnown() ? repeatingBlock(In.Run) : 0)
    Finder.scan(In.block(), &In.block({.Block = {Far, 0, 0}}));
}

} // namespace cudalint::device
