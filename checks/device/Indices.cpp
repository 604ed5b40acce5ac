// Finds faults in how an index is computed.

#include "checks/device/Search.h"

namespace cudalint::device {

static bool isMisaligned(Search &In, const Event &Access, Evaluator &Block) {
  const Object &Memory = Access.object();
  const bool BaseIsAligned = Memory.Alignment >= Access.Alignment;

  const Threads &Active = Block.possible(Access.When);
  const Column Offsets = Block(Access.Address);
  const unsigned Count = In.Run.Shape.BlockIsGuessed ? 2 : 2 * WarpSize;
  std::optional<Thread> First;
  for (unsigned Rank = 0; Rank < std::min(Count, Block.size()); ++Rank) {
    if (!Active[Rank])
      continue;
    // Whatever the base, two addresses that are no whole element apart cannot
    // both be aligned.
    const bool Absolute = BaseIsAligned && isKnown(Offsets[Rank]);
    if (!First)
      First = {&Block, Rank};
    const Number Distance =
        minus(Offsets[Rank], Absolute ? 0 : Offsets[First->Rank]);
    if (!isKnown(Distance) || Distance % Access.Alignment == 0)
      continue;
    Assumptions Given(HasWork | GridBound | BlockBound);
    if (!Given.takes({&Block, Rank}, Access.When) ||
        (!Absolute && !Given.takes(*First, Access.When)))
      continue;
    Misalignment Found{{In.witness(Access, {&Block, Rank})},
                       Access.Alignment,
                       int64_t(Distance & (Access.Alignment - 1)),
                       Memory.History,
                       Access.Name};
    if (In.Run.Shape.BlockIsGuessed)
      Found.Identity.second = Distance;
    In.Found.emplace_back(std::move(Found));
    return true;
  }
  return false;
}

void findMisalignments(Search &In) {
  llvm::SmallVector<Point, 4> Blocks(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (In.Run.Shape.lastBlock(Axis) > 0 && !In.Run.Shape.BlockIsGuessed)
      Blocks.emplace_back().Block[Axis] = 1;
  Search::Sampler Sample(2);
  for (const Event &Access : In.Run.Events) {
    if (!Access.isAccess() || Access.object().isLocal() ||
        Access.Address->Stride % Access.Alignment == 0 ||
        Access.Address->has(OnUnknown) || !Sample.admits(Access) || In.spent())
      continue;
    if (llvm::any_of(Blocks, [&](const Point &Each) {
          return isMisaligned(In, Access, In.block(Each));
        }))
      Sample.close(Access);
  }
}

/// A counter that has wrapped meets its bound again, but the loop ended before.
static bool loopsLastUntil(Search &In, const Event &Use, Thread Who) {
  Point Halfway = Who.point();
  for (auto &[Counter, Rounds] : Halfway.Rounds)
    Rounds /= 2;
  uint64_t Work = 0;
  Evaluator Earlier(In.Run.Shape, Halfway, Evaluator::OneThread, Work);
  return Thread{&Earlier, 0}.mayTake(Use.When);
}

/// The fingerprint of the product that adds the most to a sum.
static uint64_t largestProduct(const Term *Sum) {
  const Term *Largest = nullptr;
  walk(Sum, [&](const Term *Each) {
    if (Each->Kind == Op::Mul &&
        (!Largest || Each->Bounds.High > Largest->Bounds.High))
      Largest = Each;
    return Each->Kind != Op::Mul;
  });
  return uint64_t((Largest ? Largest : Sum)->Fingerprint);
}

void findNarrowProducts(Search &In) {
  // A hash may overflow on purpose, so only what indices are sums of counts.
  llvm::DenseSet<const Term *> Indices;
  for (const Event &Access : In.Run.Events)
    if (Access.isAccess() && Access.object().isGlobal())
      walk(Access.Address, [&](const Term *Each) {
        return Indices.insert(Each).second &&
               (Each->Kind == Op::Add || Each->Kind == Op::Mul ||
                Each->Kind == Op::Wrap);
      });

  Search::Sampler Sample(3);
  for (const Event &Use : In.Run.Events) {
    if (Use.Kind != Event::Widening || !Sample.admits(Use))
      continue;
    const Term *Used = Use.Result;
    if (Used->Kind == Op::Add && Used->right()->isConstant())
      Used = Used->left();
    if (!Indices.contains(Used))
      continue;

    // A counter's steps are a product only to this analysis.
    if (Use.Value->has(OnIteration) && !Use.Multiplies)
      continue;
    const Number Limit = Range::ofInteger(32, Use.IsSigned).High;
    NarrowProduct Found{{In.witness(Use)}};
    Found.Widened = Use.Size > 0;
    if (!Use.Multiplies)
      Found.Product = largestProduct(Use.Value);
    const auto Overflows = [&](Thread Who) {
      const Number Exact = Who(Use.Value);
      if (!isKnown(Exact) || Exact <= Limit ||
          !Assumptions(Nothing).takes(Who, Use.When) ||
          !loopsLastUntil(In, Use, Who))
        return false;
      Found.Where = In.witness(Use, Who);
      Found.Reaches = Exact;
      return true;
    };
    if (!In.Run.Shape.BlockIsGuessed &&
        In.solve(Use.Value, Limit + 1, Overflows))
      Sample.close(Use);
    if (Found.Reaches || Use.Value->has(OnParameter) ||
        !In.Run.Shape.gridIsKnown())
      In.Found.emplace_back(std::move(Found));
  }
}

/// Whether a guard leaves the sum to threads whose index is below the limit.
static bool isKeptBelow(Search &In, const Event &Sum, int64_t Limit) {
  const auto HoldsSum = [&](const Term *Each) {
    return Each->Kind == Op::Add &&
           (Each->left() == Sum.Address || Each->right() == Sum.Address) &&
           mentions(Each, [&](const Term *Part) { return Part == Sum.Value; });
  };
  bool IsUsed = false;
  for (const Event &Access : In.Run.Events) {
    if (!Access.isAccess() || !mentions(Access.Address, HoldsSum))
      continue;
    IsUsed = true;
    const Threads &Active = In.block().possible(Access.When);
    for (unsigned Rank = 0; Rank < In.block().size(); ++Rank)
      if (Active[Rank] && In.Run.Shape.thread(Rank)[Sum.Address->Tag] >= Limit)
        return false;
  }
  return IsUsed;
}

void findAxisMixups(Search &In) {
  const Geometry &Shape = In.Run.Shape;
  Search::Sampler Sample(1);
  for (const Event &Sum : In.Run.Events) {
    if (Sum.Kind != Event::IndexSum || Shape.BlockIsGuessed ||
        !Sample.admits(Sum))
      continue;
    const int64_t BlockAxis = Sum.Value->left()->Tag;
    const int64_t ExtentAxis = Sum.Value->right()->Tag;
    const int64_t ThreadAxis = Sum.Address->Tag;
    const int64_t Used = Shape.Block[ExtentAxis],
                  Meant = Shape.Block[ThreadAxis];
    if (Used == Meant)
      continue;
    // A block may cover a square tile in several passes.
    llvm::DenseMap<const void *, const Term *> FirstPass;
    const bool FillsGaps =
        Used > Meant && llvm::any_of(In.Run.Events, [&](const Event &Access) {
          return Access.isAccess() &&
                 mentions(Access.Address,
                          [&](auto *T) { return T == Sum.Value; }) &&
                 FirstPass.try_emplace(keyOf(Access.At), Access.Address)
                         .first->second != Access.Address &&
                 Used % Meant == 0;
        });
    const Term *Blocks = Shape.Grid[BlockAxis];
    // Some threads may fetch the edge of a tile that all address rightly.
    const bool AlsoPairedRightly =
        llvm::any_of(In.Run.Events, [&](const Event &Other) {
          return Other.Kind == Event::IndexSum && Other.Value == Sum.Value &&
                 Other.Address->Tag == ExtentAxis && Other.When != Sum.When;
        });
    if (FillsGaps || AlsoPairedRightly || Blocks->is(1) ||
        (Used < Meant && isKeptBelow(In, Sum, Used)))
      continue;
    In.Found.emplace_back(AxisMixup{{In.witness(Sum)},
                                    char('x' + BlockAxis),
                                    char('x' + ExtentAxis),
                                    char('x' + ThreadAxis),
                                    Used,
                                    Meant});
  }
}

} // namespace cudalint::device
