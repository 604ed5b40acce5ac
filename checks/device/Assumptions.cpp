#include "checks/device/Assumptions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

bool Assumptions::takes(Thread Who, const Path *When) {
  if (!Who.mayTake(When))
    return false;
  llvm::SmallVector<const Path *> Links;
  for (; When->Parent; When = When->Parent)
    // A limit that comes through floating point is not known even if it is
    // fixed.
    if (When->Condition->has(Symbolic | Scrambled) ||
        (When->Condition->has(OnCoordinates) && !isKnown(Who(When->Condition))))
      Links.push_back(When);
  return llvm::all_of(llvm::reverse(Links), [&](const Path *Link) {
    AtEntry = Link->Why == Path::FirstRound || Link->Why == Path::NotReturned;
    return holds(Who, Link->Condition, true);
  });
}

bool Assumptions::holds(Thread Who, const Term *Condition, bool Wanted) {
  if (const Number Value = Who(Condition); isKnown(Value))
    return (Value != 0) == Wanted;
  if (++Steps > limits::AssumptionSteps)
    return false;
  if (Condition->Kind == Op::Not)
    return holds(Who, Condition->left(), !Wanted);
  if (Condition->Kind != Op::Both && Condition->Kind != Op::Either)
    return comparison(Who, Condition, Wanted);

  if ((Condition->Kind == Op::Both) == Wanted)
    return holds(Who, Condition->left(), Wanted) &&
           holds(Who, Condition->right(), Wanted);
  if (const Number Right = Who(Condition->right()); Right == Wanted)
    return true;
  Assumptions First = *this;
  const bool Suffices = First.holds(Who, Condition->left(), Wanted);
  Steps = First.Steps;
  if (Suffices)
    *this = std::move(First);
  return Suffices || holds(Who, Condition->right(), Wanted);
}

/// What a block loads for itself is no place in the grid.
static bool movesWithBlock(const Term *Test) {
  bool Moves = false;
  walk(Test, [&](const Term *Each) {
    Moves |= Each->Kind == Op::Block;
    return !Moves && Each->has(OnBlock) && Each->Kind != Op::Load;
  });
  return Moves;
}

/// A limit that a block works out in other ways than by subtracting its start,
/// such as its number of warps, is its own.
static bool boundsGrid(const Term *Test) {
  if (Test->Kind != Op::Less && Test->Kind != Op::Equal)
    return movesWithBlock(Test);
  return llvm::any_of(
      std::array{Test->left(), Test->right()}, [](const Term *Side) {
        if (Side->has(OnThread))
          return movesWithBlock(Side);
        bool IsLinear = false;
        walk(Side, [&](const Term *Each) {
          IsLinear |= Each->Kind == Op::Block;
          return llvm::is_contained({Op::Add, Op::Mul, Op::Wrap}, Each->Kind);
        });
        return IsLinear;
      });
}

Assumable Assumptions::kindOf(Thread Who, const Term *Test) const {
  if (Test->has(OnUnknown) || !Test->has(Symbolic) ||
      (Test->has(OnHandshake) && Test->has(OnGlobalData)))
    return Nothing;
  if (!Test->has(OnThread | OnData) && Test->has(Scrambled) &&
      Test->Kind == Op::Equal)
    return Coincidence;
  if (!Test->has(OnThread))
    return AtEntry || (Test->Kind == Op::Less && movesWithBlock(Test) &&
                       !Test->has(OnSharedData))
               ? HasWork
               : Uniform;

  const bool Orders = Test->Kind == Op::Less;
  const bool LoadsOwnData = mentions(Test, [](const Term *Each) {
    return Each->Kind == Op::Load && Each->has(OnThread);
  });
  // An equality may be how one thread is elected.
  // And what the block has worked out may be the very limit for an index.
  if (LoadsOwnData)
    return !Test->has(OnSharedData) || (Orders && !Test->has(OnIndex))
               ? Data
               : Nothing;
  if (Test->has(Scrambled)) {
    const auto IsBound = [&](const Term *Side) {
      return !Side->has(OnThread) && !isKnown(Who(Side));
    };
    if (!Orders)
      return Nothing;
    if (!IsBound(Test->left()) && !IsBound(Test->right()))
      return Test->has(OnGlobalData) && !Test->has(OnSharedData) &&
                     isKnown(Who(Test->left()))
                 ? OwnBound
                 : Nothing;
  }
  return boundsGrid(Test) ? GridBound : BlockBound;
}

bool Assumptions::comparison(Thread Who, const Term *Test, bool Wanted) {
  const Assumable Kind = kindOf(Who, Test);
  if (!(Allowed & Kind))
    return false;
  Used |= Kind;
  if (Test->Kind != Op::Less && Test->Kind != Op::Equal)
    return restrict(Who(Test), Wanted ? Range() : Range{0, 0}, Wanted);

  // One unsigned comparison tests both ends of a range.
  if (const Term *Left = Test->left(); Wanted && Test->Kind == Op::Less &&
                                       Left->Kind == Op::Wrap &&
                                       Left->Tag > 0 && !isKnown(Who(Left)) &&
                                       !restrict(Who(Left), {0, Huge}, false))
    return false;
  const Number Difference = minus(Who(Test->left()), Who(Test->right()));
  if (Test->Kind == Op::Equal)
    return restrict(Difference, Wanted ? Range{0, 0} : Range(), !Wanted);
  return restrict(Difference, Wanted ? Range{-Huge, -1} : Range{0, Huge},
                  false);
}

/// Two stand-ins that lie close differ by a constant, so i < n and i + 1 >= n
/// limit the same unknown.
bool Assumptions::restrict(Number Difference, Range To, bool ExcludeZero) {
  if (Difference < 0) {
    Difference = minus(0, Difference);
    To = {-To.High, -To.Low};
  }
  auto *Same = llvm::find_if(Known, [&](const Limits &Each) {
    return isKnown(minus(Difference, Each.Unknown));
  });
  if (Same == Known.end())
    Same = &Known.emplace_back(Limits{Difference});

  const Number Shift = minus(Difference, Same->Unknown);
  Range &Within = Same->Within;
  Within = {std::max(Within.Low, To.Low - Shift),
            std::min(Within.High, To.High - Shift)};
  if (ExcludeZero)
    Same->Excluded.push_back(-Shift);
  Number Candidate = Within.Low;
  while (llvm::is_contained(Same->Excluded, Candidate))
    ++Candidate;
  return Candidate <= Within.High;
}

} // namespace cudalint::device
