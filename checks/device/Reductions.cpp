// Finds a tree reduction whose halving leaves an element out.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

/// The first Count threads each combine their element with the one that lies
/// Count further on.
struct Halving {
  const Event *Store;
  Number Start;
  unsigned Count;
};

/// How many threads store, if they are the first ones and their elements are
/// adjacent.
unsigned leadingStores(const Event &Store, Evaluator &Block) {
  const Threads &Active = Block.possible(Store.When);
  const Column Addresses = Block(Store.Address);
  const unsigned Count = Active.count();
  for (unsigned Rank = 0; Rank < Count; ++Rank)
    if (!Active[Rank] || !isKnown(Addresses[Rank]) ||
        Addresses[Rank] != Addresses[0] + Number(Rank) * Store.Size)
      return 0;
  return Count;
}

bool combinesHalves(const Event &Store, Evaluator &Block, unsigned Count) {
  const auto Loads = [&](Number Distance) {
    return mentions(Store.Value, [&](const Term *Each) {
      return Each->Kind == Op::Load &&
             Each->left()->Target == &Store.object() &&
             Block(Each->left())[0] == Block(Store.Address)[0] + Distance;
    });
  };
  return Loads(0) && Loads(Number(Count) * Store.Size);
}

/// Whether any access after the store may take the element at an offset.
bool isReadAfter(Search &In, const Event &Store, Number Offset) {
  Evaluator &Block = In.block();
  return std::any_of(&Store + 1, &std::as_const(In.Run.Events).back() + 1,
                     [&](const Event &Each) {
                       if (Each.isHandoff())
                         return true;
                       if (!Each.isAccess() || Each.Kind == Event::Write ||
                           !Each.object().isShared() ||
                           (&Each.object() != &Store.object() &&
                            !(Each.object().IsDynamicShared &&
                              Store.object().IsDynamicShared)))
                         return false;
                       const Threads &Active = Block.possible(Each.When);
                       const Column Addresses = Block(Each.Address);
                       for (unsigned Rank = 0; Rank < Block.size(); ++Rank)
                         if (Active[Rank] &&
                             (!isKnown(Addresses[Rank]) ||
                              (Addresses[Rank] <= Offset &&
                               Offset < Addresses[Rank] + Each.Size)))
                           return true;
                       return In.spent(Block.size());
                     });
}

} // namespace

void findDroppedElements(Search &In) {
  if (In.Run.Shape.BlockIsGuessed || !In.Run.Complete)
    return;
  Evaluator &Block = In.block();
  llvm::SmallDenseMap<const Object *, Halving> Last;
  for (const Event &Store : In.Run.Events) {
    if (Store.Kind != Event::Write || !Store.object().isShared() ||
        Store.object().EverEscaped || In.spent(Block.size()))
      continue;
    const Halving Step{&Store, Block(Store.Address)[0],
                       leadingStores(Store, Block)};
    const Halving Before = std::exchange(Last[&Store.object()], Step);
    if (Step.Count == 0 || Before.Count <= 2 * Step.Count ||
        Before.Count / 2 != Step.Count || Before.Start != Step.Start ||
        !combinesHalves(Store, Block, Step.Count))
      continue;
    const Thread Owner{&Block, Before.Count - 1};
    Assumptions Given(HasWork);
    if (!isKnown(Owner(Before.Store->Value)) &&
        Given.takes(Owner, Before.Store->When) &&
        Given.takes({&Block, 0}, Store.When) &&
        !isReadAfter(In, *Before.Store, Owner(Before.Store->Address))) {
      In.Found.emplace_back(DroppedElement{
          {In.witness(Store)}, In.witness(*Before.Store, Owner), Before.Count});
      return;
    }
  }
}

} // namespace cudalint::device
