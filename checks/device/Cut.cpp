#include "checks/device/Cut.h"

namespace cudalint::device {

bool testsRemainder(const Path *Taken) {
  return Taken && mentions(Taken->Whole, [](const Term *Each) {
           return (Each->Kind == Op::Rem || Each->Kind == Op::And) &&
                  !Each->has(OnCoordinates);
         });
}

/// The comparison, if the condition holds below a bound on the grid's index.
static const Term *gridBoundOf(const Term *Condition) {
  const bool Negated = Condition->Kind == Op::Not;
  const Term *Test = Negated ? Condition->left() : Condition;
  if (Test->Kind != Op::Less || Test->has(Lost | OnIteration))
    return nullptr;
  const Term *Index = Test->Operands[Negated],
             *Bound = Test->Operands[!Negated];
  // A bound that was rounded or scaled may fall only between blocks.
  const bool IsAnySize = Bound->has(OnParameter) &&
                         !Bound->has(OnCoordinates) && Bound->Stride == 1;
  return IsAnySize && Index->has(OnThread) && Index->has(OnBlock) ? Test
                                                                  : nullptr;
}

llvm::SmallVector<Cut, 2> Cut::before(const Event &Store, Evaluator &Block) {
  llvm::SmallVector<Cut, 2> Found;
  if (testsRemainder(Store.When))
    return Found;
  for (const Path *Link = Store.When; Link->Parent; Link = Link->Parent)
    if (const Term *Test = gridBoundOf(Link->Condition))
      if (const Cut Here(Block, Store.When, Link, Test);
          Here.admits(0, Store.When))
        Found.push_back(Here);
  return Found;
}

std::optional<bool> Cut::decide(unsigned Rank, const Term *Condition) const {
  if (const Number Value = (*Block)(Condition)[Rank]; isKnown(Value))
    return Value != 0;
  if (Condition == Test) {
    const bool IndexIsRight = Test->right()->has(OnThread);
    const Column Indices = (*Block)(Test->Operands[IndexIsRight]);
    return (Indices[Rank] == Indices[absent().Rank]) == IndexIsRight;
  }
  if (Condition->Kind != Op::Not)
    return std::nullopt;
  const std::optional<bool> Inner = decide(Rank, Condition->left());
  return Inner ? std::optional(!*Inner) : std::nullopt;
}

bool Cut::excludes(unsigned Rank, const Path *When) const {
  for (; When->Parent; When = When->Parent)
    if (decide(Rank, When->Condition) == false)
      return true;
  return false;
}

bool Cut::admits(unsigned Rank, const Path *When, unsigned Free) const {
  const auto LeadsToStore = [&](const Term *Condition) {
    for (const Path *Link = Store; Link->Parent; Link = Link->Parent)
      if (Link->Condition == Condition)
        return !Condition->has(Lost);
    return false;
  };
  for (; When->Parent; When = When->Parent) {
    const Term *Condition = When->Condition;
    if (!decide(Rank, Condition)
             .value_or(
                 LeadsToStore(Condition) ||
                 (Condition->has(Free) && !Condition->has(Symbolic & ~Free))))
      return false;
  }
  return true;
}

} // namespace cudalint::device
