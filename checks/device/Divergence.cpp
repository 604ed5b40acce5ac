// Finds barriers that only some threads reach.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

/// Whether a sum is a multiple of a power of two once threadIdx is left out.
bool stepsBy(const Term *Sum, int64_t Stride) {
  if (Sum->Kind == Op::Thread || Sum->Stride % Stride == 0)
    return true;
  if (Sum->Kind == Op::Wrap)
    return stepsBy(Sum->left(), Stride);
  return Sum->Kind == Op::Add && stepsBy(Sum->left(), Stride) &&
         stepsBy(Sum->right(), Stride);
}

/// Whether a bound on an index can only fall between two blocks.
bool cutsBetweenBlocks(const Term *Test, const Geometry &Shape) {
  return Test->Kind == Op::Less && Test->left()->has(OnThread) &&
         stepsBy(Test->left(), Shape.threads()) &&
         stepsBy(Test->right(), Shape.threads());
}

bool isInOtherArm(const Path *When, const Path *Link) {
  while (When->Depth > Link->Depth)
    When = When->Parent;
  return When->Parent == Link->Parent && When->Condition->has(OnThread);
}

class DivergenceFinder {
public:
  DivergenceFinder(Search &In, const Event &Barrier)
      : In(In), Barrier(Barrier) {}

  bool search();

private:
  bool searchWithin(Evaluator &Block, const Path *Link);
  bool splits(const Path *Link, Thread Arrives, Thread Absent);
  bool waitsElsewhere(Thread Absent, Thread Arrives, const Path *Link,
                      const Assumptions &Given) const;

  Search &In;
  const Event &Barrier;
};

/// Whether a warp-wide operation holds its caller up until another lane comes.
bool waitsForLane(const Event &Sync, Thread Caller, Thread Other) {
  if (Sync.Kind != Event::WarpSync || !Sync.Value || !Caller.sharesWarp(Other))
    return false;
  const Number Mask = Caller(Sync.Value);
  return isKnown(Mask) && (Mask >> Other.Rank % WarpSize & 1);
}

bool DivergenceFinder::waitsElsewhere(Thread Absent, Thread Arrives,
                                      const Path *Link,
                                      const Assumptions &Given) const {
  unsigned Tries = 0;
  return llvm::any_of(In.Run.Events, [&](const Event &Other) {
    if (!Other.isBarrier() && Other.Kind != Event::Collective &&
        !waitsForLane(Other, Absent, Arrives))
      return false;
    return !Other.When->isUnder(Link) &&
           (&Other > &Barrier || isInOtherArm(Other.When, Link)) &&
           ++Tries < limits::BarrierSamples &&
           Assumptions(Given).takes(Absent, Other.When);
  });
}

bool DivergenceFinder::splits(const Path *Link, Thread Arrives, Thread Absent) {
  const Term *Test = Link->Condition;
  // What the indices alone split is at fault however the block gets there.
  const bool Decided = Absent(Test) == 0;
  const bool SharesBound =
      Test->Kind == Op::Less && Arrives(Test->right()) == Absent(Test->right());
  Assumptions Given(AnyInput | (Decided ? Coincidence : Nothing) |
                    (SharesBound ? OwnBound : Nothing));
  if (In.spent(50) || !Given.takes(Arrives, Barrier.When) ||
      !Given.takes(Absent, Link->Parent) ||
      !Given.holds(Absent, Link->Condition, false))
    return false;

  // Each role of a kernel may come to the cluster's barrier in its own place.
  if (Barrier.Kind == Event::ClusterBarrier &&
      llvm::any_of(In.Run.Events, [&](const Event &Other) {
        return Other.Kind == Event::ClusterBarrier &&
               Absent.mayTake(Other.When) && !Arrives.mayTake(Other.When);
      }))
    return false;

  if (!Decided &&
      ((Link->Condition->has(OnSharedData) && !Given.relyOn(Data)) ||
       cutsBetweenBlocks(Link->Condition, In.Run.Shape) ||
       !In.varies(Link->Condition, Arrives, Absent)))
    return false;
  // Threads that skip a barrier and then only finish are as good as returned.
  // Where it takes an odd size for any to do so, that is all that is said.
  const bool Hinges = !Decided && !Given.relyOn(Data);
  const bool Leaves = (Link->Why == Path::NotReturned || Hinges ||
                       In.Run.Shape.HasChosenInputs) &&
                      !waitsElsewhere(Absent, Arrives, Link, Given);
  // Only a bound on each thread of the grid is surely meant for any size.
  if (Hinges && (Link->isLoop() || !Leaves) &&
      (!Link->Condition->has(OnBlock) ||
       !In.varies(Link->Condition, {Absent.In, 0}, {Absent.In, 1})))
    return false;

  Divergence Found{{In.witness(Barrier, Arrives)}};
  Found.By = Leaves           ? Divergence::Return
             : Link->isLoop() ? Divergence::Loop
                              : Divergence::Branch;
  Found.Identity.second = Leaves;
  Found.Absent = {.At = Link->Source, .Thread = In.name(Absent)};
  Found.Scope = Barrier.Kind == Event::GridBarrier      ? "grid"
                : Barrier.Kind == Event::ClusterBarrier ? "cluster"
                                                        : "block";
  Found.Collective = Barrier.Name;
  In.Found.emplace_back(std::move(Found));
  return !Leaves;
}

bool DivergenceFinder::searchWithin(Evaluator &Block, const Path *Link) {
  const Threads &Arriving = Block.possible(Barrier.When);
  if (Arriving.none())
    return false;
  const Thread First{&Block, lowest(Arriving)};
  const Threads Missing = Block.possible(Link->Parent) & ~Block.possible(Link);
  if (Missing.any())
    return splits(Link, First, {&Block, lowest(Missing)});
  if (!Link->Condition->has(Symbolic) || !Block(Link->Condition).Each)
    return false;
  const Thread Last{&Block, Block.size() - 1};
  // This one has the first thread's warp and row, and so its row's bounds.
  const Thread Near{
      &Block, unsigned(std::min<int64_t>(In.Run.Shape.Block[0], WarpSize) - 1)};
  return splits(Link, First, Last) || splits(Link, Last, First) ||
         (Near != Last && Near != First && splits(Link, First, Near));
}

bool DivergenceFinder::search() {
  const bool OfCluster = Barrier.Kind == Event::ClusterBarrier;
  const Dim Cluster = In.Run.Shape.Cluster.value_or(Dim{1, 1, 1});
  const bool WholeGrid = Barrier.Kind == Event::GridBarrier ||
                         (OfCluster && Cluster != Dim{1, 1, 1});
  if (!Barrier.When->Whole->has(OnThread | (WholeGrid ? OnBlock : 0)))
    return false;
  llvm::SmallVector<const Path *> Links;
  for (const Path *Link = Barrier.When; Link->Parent; Link = Link->Parent)
    if (!Link->Condition->has(OnUnknown))
      Links.push_back(Link);

  auto Blocks = In.blocksFor(Barrier.When);
  if (OfCluster)
    Blocks = {
        &In.block(),
        &In.block({{}, {Cluster[0] - 1, Cluster[1] - 1, Cluster[2] - 1}})};
  for (const Path *Link : llvm::reverse(Links))
    for (Evaluator *Block : Blocks) {
      if (Link->Condition->has(OnThread) && searchWithin(*Block, Link))
        return true;
      if (!WholeGrid || Block == Blocks[0])
        continue;
      const Thread Here{Blocks[0], 0}, There{Block, 0};
      if ((There(Link->Condition) == 0 && splits(Link, Here, There)) ||
          (Here(Link->Condition) == 0 && splits(Link, There, Here)))
        return true;
    }
  return false;
}

} // namespace

void findDivergence(Search &In) {
  Search::Sampler Sample(limits::BarrierSamples);
  for (const Event &Each : In.Run.Events)
    if ((Each.isBarrier() ||
         (Each.Kind == Event::Collective && Each.Contract && !Each.IsPartial &&
          Each.Contract->Threads[0] > WarpSize)) &&
        Sample.admits(Each) && !In.spent() &&
        DivergenceFinder(In, Each).search())
      Sample.close(Each);
}

} // namespace cudalint::device
