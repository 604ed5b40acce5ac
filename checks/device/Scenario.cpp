#include "checks/device/Scenario.h"

namespace cudalint::device {

Scenario::Scenario(const Trace &Run, Leaning Towards)
    : Block(Run.Shape, {}, Evaluator::WholeBlock, Work) {
  Block.Choose = [this](const Term *Test) { return choose(Test); };
  for (const Event &Each : Run.Events)
    if (Each.Kind == Event::Trap && !Each.When->isLoop())
      lean(Each.When->Condition, false);
  for (const Event &Each : Run.Events)
    if (Each.isBarrier() || Each.Kind >= Event::Commit)
      leanAlong(Each.When, Towards);
}

void Scenario::lean(const Term *Condition, bool Wanted) {
  if (!Leanings.try_emplace(Condition, Wanted).second)
    return;
  if (Condition->Kind == Op::Not) {
    lean(Condition->left(), !Wanted);
  } else if (Condition->Kind == Op::Both || Condition->Kind == Op::Either) {
    lean(Condition->left(), Wanted);
    lean(Condition->right(), Wanted);
  }
}

/// The loops are settled first, so that the tests within them follow suit.
void Scenario::leanAlong(const Path *When, Leaning Towards) {
  llvm::SmallVector<const Path *> Links;
  for (; When->Parent && Leant.insert(When).second; When = When->Parent)
    Links.push_back(When);
  for (const Path *Link : llvm::reverse(Links)) {
    if ((Link->Why == Path::Branch && Towards != Eager) ||
        Block.possible(Link->Parent).none())
      continue;
    bool Stops = false;
    if (Towards == Short && Link->Why == Path::NextRound)
      for (const Path *Outer = Link->Parent; Outer; Outer = Outer->Parent)
        Stops |= Outer->Why == Path::NextRound && Outer->Source == Link->Source;
    lean(Link->Condition, !Stops);
    Block(Link->Condition);
  }
}

std::optional<bool> Scenario::choose(const Term *Test) {
  if (Test->has(OnIteration))
    return std::nullopt;
  const Thread First = thread(0);
  const bool Orders = Test->Kind == Op::Less;
  // By default a size is large, and equals nothing in particular.
  const bool Wanted =
      Leanings.lookup_or(Test, Orders && (isKnown(First(Test->left())) ||
                                          !isKnown(First(Test->right()))));
  for (const bool Outcome : {Wanted, !Wanted})
    if (Assumptions Tried = Given.renewed();
        Tried.holds(First, Test, Outcome)) {
      Given = std::move(Tried);
      ++Choices;
      if (!Orders)
        Flags.insert(Test->Leaves >> 1);
      return Outcome;
    }
  return std::nullopt;
}

const Scenario::Takers &Scenario::takers(const Path *When) {
  if (const auto Found = Known.find(When); Found != Known.end())
    return Found->second;
  Takers Result;
  if (When->Parent)
    Result = takers(When->Parent);
  else
    for (unsigned Rank = 0; Rank < Block.size(); ++Rank)
      Result.Sure[Rank / WarpSize] = Result.Possible[Rank / WarpSize] |=
          1U << Rank % WarpSize;
  const Column Holds =
      Result.Possible == Lanes{} ? Column{nullptr, 1} : Block(When->Condition);
  for (unsigned Rank = 0;
       (Holds.Each || Holds.Bias != 1) && Rank < Block.size(); ++Rank) {
    const uint32_t Others = ~(1U << Rank % WarpSize);
    if (Holds[Rank] == 0)
      Result.Possible[Rank / WarpSize] &= Others;
    if (Holds[Rank] != 1)
      Result.Sure[Rank / WarpSize] &= Others;
  }
  return Known[When] = Result;
}

bool Scenario::allows(unsigned A, const Path *First, unsigned B,
                      const Path *Second) {
  Work += limits::AssumptionSteps;
  // A choice that is made on the way must be among the assumptions.
  takers(First);
  takers(Second);
  Assumptions Both = Given.renewed();
  return Both.takes(thread(A), First) && Both.takes(thread(B), Second);
}

} // namespace cudalint::device
