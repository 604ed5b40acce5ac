#include "checks/device/ThreadChoice.h"

namespace cudalint::device {

bool movesAcrossRows(const Term *Value) {
  return mentions(Value, [](const Term *Each) {
    return Each->Kind == Op::Thread && Each->Tag > 0;
  });
}

bool flattensBlock(Search &In) {
  const Trace &Run = In.Run;
  const int64_t Width = Run.Shape.Block[0];
  if (!Run.Shape.BlockIsGuessed || Run.Shape.Block[1] == 1 ||
      !Run.UsesThreadAxis[0])
    return false;
  Search::Sampler Sample(1);
  return llvm::all_of(Run.Events, [&](const Event &Each) {
    if (!Each.isAccess() || !movesAcrossRows(Each.Address) ||
        !Sample.admits(Each))
      return true;
    const Column At = In.block()(Each.Address);
    const Number Next = minus(At[1], At[0]), Below = minus(At[Width], At[0]);
    return Each.Address->has(OnData) ||
           (isKnown(Next) && Below == Next * Width) ||
           // The index of a warp.
           (Next == 0 && Each.object().isShared());
  });
}

static unsigned threadsInBounds(Search &In) {
  const Trace &Run = In.Run;
  unsigned Count = Run.Shape.threads();
  if (!Run.Shape.BlockIsGuessed || Count != Run.Shape.Block[0])
    return Count;
  Search::Sampler Sample(2);
  for (const Event &Each : Run.Events) {
    if (!Each.isAccess() || !Each.object().isStaticShared() ||
        Each.Address->Bounds.High < Each.object().bytes().value_or(0) ||
        Each.Address->has(Symbolic) || Each.When->Whole->has(OnIndex) ||
        !Sample.admits(Each))
      continue;
    const Column Offsets = In.block()(Each.Address);
    for (unsigned Rank = 0; Rank < Count; ++Rank)
      if (Offsets[Rank] >= Each.object().bytes().value_or(0))
        Count = Rank;
  }
  return Count;
}

Threads likelyThreads(Search &In) {
  const Geometry &Shape = In.Run.Shape;
  const auto &Uses = In.Run.UsesThreadAxis;
  Threads Found;
  for (unsigned Rank = 0, Count = threadsInBounds(In); Rank < Count; ++Rank) {
    const Dim At = Shape.thread(Rank);
    Found[Rank] = !Shape.BlockIsGuessed ||
                  ((Uses[0] || !(Uses[1] || Uses[2]) || At[0] == 0) &&
                   (Uses[1] || !Uses[2] || At[1] == 0));
  }
  return Found;
}

bool keepsToRow(const Event &Access, unsigned Axis) {
  const auto IsAxis = [&](const Term *Each) {
    return Each->Kind == Op::Thread && Each->Tag == Axis;
  };
  return Access.When->Whole->has(OnIndex) &&
         !mentions(Access.When->Whole, IsAxis) &&
         mentions(Access.Address, [&](const Term *Each) {
           return Each->Kind == Op::Mul &&
                  ((IsAxis(Each->left()) &&
                    Each->right()->Kind == Op::Extent) ||
                   (IsAxis(Each->right()) && Each->left()->Kind == Op::Extent));
         });
}

bool walksPastKnownEnd(Search &In, const Event &Access, Thread Who) {
  for (const Path *Link = Access.When; Link->Parent; Link = Link->Parent)
    if (Link->Why == Path::NextRound && Link->Condition->has(OnIndex) &&
        !Link->Condition->has(OnBlock) && !isKnown(Who(Link->Condition)))
      return llvm::find_if(In.Run.Events, [&](const Event &First) {
               return First.At == Access.At && First.Kind == Access.Kind &&
                      First.Calls == Access.Calls;
             })->Address != Access.Address;
  return false;
}

bool straysIntoNextWarp(Search &In, const Event &Access, unsigned Rank) {
  const unsigned First = Rank - Rank % WarpSize, Next = First + WarpSize;
  if (Next >= In.block().size())
    return false;
  const Column At = In.block()(Access.Address);
  const Number Part = minus(At[Next], At[First]),
               Own = minus(At[Rank], At[First]);
  return isKnown(Part) && isKnown(Own) && Part > 0 && Own >= Part;
}

int64_t repeatingBlock(const Trace &Run) {
  Number Longest = 0;
  for (const Event &Each : Run.Events)
    if (Each.Kind == Event::Write && Each.object().isGlobal())
      walk(Each.Address, [&](const Term *Part) {
        if (Part->Kind != Op::Rem || !Part->right()->isConstant())
          return Part->has(OnBlock) && Part->Kind != Op::Load;
        Number Period = Part->right()->Bounds.Low;
        const Term *Index = Part->left();
        for (; Index->Kind == Op::Wrap ||
               (Index->Kind == Op::Div && Index->right()->isConstant() &&
                Period < INT32_MAX);
             Index = Index->left())
          if (Index->Kind == Op::Div)
            Period *= Index->right()->Bounds.Low;
        if (Index->has(OnThread))
          Period /= Run.Shape.Block[0];
        if (Index->has(OnBlock) && Period <= Run.Shape.lastBlock(0))
          Longest = std::max(Longest, Period);
        return false;
      });
  return Longest > 1 ? int64_t(Longest) : 0;
}

} // namespace cudalint::device
