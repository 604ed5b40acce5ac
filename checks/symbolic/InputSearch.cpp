// A local search: it starts from natural sizes, and moves one input at a time
// towards the program's own constants until every condition holds.

#include "checks/symbolic/InputSearch.h"
#include "checks/Limits.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace cudalint::symbolic {

/// Primes, so that no tile divides them and no two have a common factor.
static constexpr std::array<int, limits::Inputs> OrdinarySizes{
    1009, 67, 37, 19, 13, 11, 7, 5, 3, 3, 3, 3};
static constexpr Number NoValue = Huge;

static bool isTest(const Term *Each) {
  return Each->Kind == Op::Less || Each->Kind == Op::Equal;
}

InputSearch::InputSearch(const Memory &Run, const Path *Taken,
                         llvm::ArrayRef<const Term *> Amounts,
                         llvm::ArrayRef<const Term *> Required)
    : Run(Run) {
  for (const Term *Each : Amounts)
    addLeaves(Each, /*EntersTests=*/false);
  Inputs = Leaves.size();
  if (Inputs == 0)
    return;
  for (const Term *Each : Amounts)
    addLeaves(Each, /*EntersTests=*/true);
  // A condition may tie an input to another, which has conditions of its own.
  for (size_t Seen = 0; std::exchange(Seen, Leaves.size()) < Leaves.size();)
    for (const Path *Link = Taken; Link; Link = Link->Parent)
      if (isChosen(Link->Condition) && !llvm::is_contained(Links, Link)) {
        Links.push_back(Link);
        Conditions.push_back(Link->Condition);
        addLeaves(Link->Condition, /*EntersTests=*/true);
      }
  if (Inputs > limits::Inputs || Leaves.size() > 2 * size_t{limits::Inputs} ||
      llvm::any_of(Leaves, [&](const Term *Each) {
        return Run.Inputs.lookup(Each).MayBeChecked;
      })) {
    Inputs = 0;
    return;
  }
  Related.grow(Leaves.size());
  for (const Term *Whole : Conditions)
    walk(Whole, [&](const Term *Each) {
      if (isTest(Each))
        relate(Each);
      return true;
    });
  llvm::append_range(Conditions, Required);
  for (const Term *Whole : Conditions)
    walk(Whole, [&](const Term *Each) {
      if (Each->isConstant() && Each->Bounds.within({2, INT32_MAX / 2}) &&
          Constants.size() < limits::InputConstants &&
          !llvm::is_contained(Constants, Each->Bounds.Low))
        Constants.push_back(Each->Bounds.Low);
      return true;
    });
}

void InputSearch::addLeaves(const Term *Whole, bool EntersTests) {
  walk(Whole, [&](const Term *Each) {
    if (isInput(Each) && !indexOf(Each) && Run.Inputs.lookup(Each).IsChosen)
      Leaves.push_back(Each);
    return EntersTests || !isTest(Each);
  });
}

std::optional<unsigned> InputSearch::indexOf(const Term *Leaf) const {
  const auto *Found = llvm::find(Leaves, Leaf);
  return Found == Leaves.end()
             ? std::nullopt
             : std::optional<unsigned>(Found - Leaves.begin());
}

bool InputSearch::isChosen(const Term *Whole) const {
  return llvm::any_of(
             Leaves,
             [&](const Term *Leaf) { return Whole->Leaves & Leaf->Leaves; }) &&
         mentions(Whole, [&](const Term *Each) {
           return isInput(Each) && indexOf(Each);
         });
}

llvm::SmallVector<unsigned> InputSearch::inputsOf(const Term *Whole) const {
  llvm::SmallVector<unsigned> Found;
  walk(Whole, [&](const Term *Each) {
    if (const auto Index = isInput(Each) ? indexOf(Each) : std::nullopt)
      Found.push_back(*Index);
    return true;
  });
  return Found;
}

bool InputSearch::areExternal() const {
  return llvm::all_of(leaves().take_front(Inputs),
                      [](const Term *Each) { return !Each->has(OnCaller); });
}

void InputSearch::relate(const Term *Whole) {
  const llvm::SmallVector<unsigned> Together = inputsOf(Whole);
  for (const unsigned Each : Together)
    Related.join(Together.front(), Each);
}

void InputSearch::settle(const Term *Input, Number Usual) {
  if (const std::optional<unsigned> Index = indexOf(Input))
    Settings[*Index] = Usual;
}

Number InputSearch::valueOf(const Term *Whole, const Assignment &Values) {
  if (Whole->isFixed())
    return Whole->Bounds.Low;
  if (!Whole->left()) {
    const std::optional<unsigned> Index = indexOf(Whole);
    return Index ? Values[*Index] : Whole->has(OnFailure) ? 0 : NoValue;
  }
  if (const auto Found = Known.find(Whole); Found != Known.end())
    return Found->second;
  ++Steps;
  const Number Left = Whole->Kind >= Op::Add && Whole->Kind <= Op::Offset
                          ? valueOf(Whole->left(), Values)
                          : NoValue;
  Number Result = NoValue;
  if (Whole->Kind == Op::Both || Whole->Kind == Op::Either) {
    Result = compute(Whole->Kind, Left, valueOf(Whole->right(), Values));
  } else if (!isKnown(Left) || Whole->Kind == Op::Offset) {
    Result = Left;
  } else if (Whole->Kind == Op::Select) {
    Result = valueOf(Whole->Operands[Left ? 1 : 2], Values);
  } else if (Whole->Kind == Op::Not) {
    Result = !Left;
  } else if (Whole->Kind == Op::Wrap) {
    Result = computeWrap(Left, Whole->Tag);
  } else if (const Number Right = valueOf(Whole->right(), Values);
             isKnown(Right)) {
    Result = Whole->Kind == Op::Mul
                 ? boundsOf(Op::Mul, {Left, Left}, {Right, Right}).Low
                 : compute(Whole->Kind, Left, Right);
  }
  return Known[Whole] = isKnown(Result) ? Result : NoValue;
}

std::optional<Number> InputSearch::evaluate(const Term *Whole,
                                            const Assignment &Values) {
  Known.clear();
  const Number Result = valueOf(Whole, Values);
  return isKnown(Result) ? std::optional(Result) : std::nullopt;
}

unsigned InputSearch::failures(const Term *Condition, bool Holds,
                               const Assignment &Values) {
  if (++Steps > limits::InputSteps)
    return 1;
  if (const Number Value = valueOf(Condition, Values);
      isKnown(Value) && (Value != 0) == Holds)
    return 0;
  if (Condition->Kind == Op::Not)
    return failures(Condition->left(), !Holds, Values);
  if (Condition->Kind == Op::Both || Condition->Kind == Op::Either) {
    const unsigned Left = failures(Condition->left(), Holds, Values),
                   Right = failures(Condition->right(), Holds, Values);
    return (Condition->Kind == Op::Both) == Holds ? Left + Right
                                                  : std::min(Left, Right);
  }
  // An unknown limit may leave room, but an unknown is not known to be equal.
  return isKnown(valueOf(Condition, Values)) ||
         (Condition->Kind == Op::Equal && Holds && isChosen(Condition));
}

unsigned InputSearch::failures(const Assignment &Values) {
  Known.clear();
  unsigned Count = 0;
  for (const Term *Each : Conditions)
    Count += failures(Each, true, Values);
  for (const auto [Leaf, Value] : llvm::zip(Leaves, Values))
    Count += !Range{Value, Value}.within(Leaf->Bounds);
  return Count;
}

/// The nearest come first, and of those the odd ones.
llvm::SmallVector<Number> InputSearch::candidates(const Assignment &Values,
                                                  unsigned Which) const {
  const Number Now = std::max<Number>(Values[Which], 1);
  llvm::SmallVector<Number> Found{0,
                                  1,
                                  2,
                                  3,
                                  33,
                                  llvm::PowerOf2Ceil(Now),
                                  llvm::bit_floor(uint64_t(Now)),
                                  Leaves[Which]->Bounds.High};
  for (const Number Each : Constants)
    Found.append({Each - 1, Each, Each + 1, (Now + Each - 1) / Each * Each});
  for (const Number Each : Values)
    if (Each > 0)
      Found.append({Each - 1, Each, Each + 1, Each / 2 | 1, 2 * Each + 1,
                    (Now + Each - 1) / Each * Each});
  llvm::erase_if(Found, [](Number Each) { return Each > INT32_MAX; });
  const auto Distance = [&](Number Each) {
    const double Ratio = double(Each + 1) / double(Now + 1);
    return std::pair(std::max(Ratio, 1 / Ratio) * (Each % 2 ? 1 : 2.1), Each);
  };
  llvm::sort(Found,
             [&](Number A, Number B) { return Distance(A) < Distance(B); });
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

std::optional<Assignment> InputSearch::near(Assignment Values,
                                            uint32_t Pinned) {
  // No single step gets a product of several to 1, as in a check of a shape.
  Assignment Ones = Values;
  std::fill(Ones.begin() + Inputs, Ones.end(), 1);
  if (failures(Ones) < failures(Values))
    std::swap(Ones, Values);
  const std::optional<Assignment> Found = descend(Values, Pinned);
  return Found || Ones == Values ? Found : descend(Ones, Pinned);
}

std::optional<Assignment> InputSearch::descend(Assignment Values,
                                               uint32_t Pinned) {
  for (unsigned Fewest = failures(Values); Fewest > 0;) {
    std::optional<Assignment> Best;
    for (unsigned Which = Leaves.size(); Which-- > 0 && Fewest > 0;) {
      if (Pinned >> Which & 1)
        continue;
      Assignment Moved = Values;
      for (const Number Each : candidates(Values, Which)) {
        // A size of 0 is an edge.
        if ((Each == 0 && Which < Inputs) || Fewest == 0 ||
            Steps > limits::InputSteps)
          continue;
        Moved[Which] = Each;
        if (const unsigned Count = failures(Moved); Count < Fewest) {
          Fewest = Count;
          Best = Moved;
        }
      }
    }
    if (!Best)
      return std::nullopt;
    Values = *Best;
  }
  return Values;
}

std::optional<Assignment> InputSearch::nearUsual(const Assignment &Values) {
  uint32_t Pinned = 0;
  for (const unsigned Each : Settings.keys())
    Pinned |= 1U << Each;
  llvm::append_range(Conditions, Expected);
  std::optional<Assignment> Found = near(Values, Pinned);
  if (!Found && Pinned)
    Found = near(Values);
  Conditions.pop_back_n(Expected.size());
  return Found;
}

Assignment InputSearch::all(Number Value) const {
  // A count of arguments that lets the program read them all.
  constexpr Number ForBranches = 33;
  Assignment Values(Leaves.size(), ForBranches);
  std::fill_n(Values.begin(), Inputs, Value);
  for (const auto [Index, Usual] : Settings)
    Values[Index] = Usual;
  return Values;
}

llvm::SmallVector<Assignment, 2> InputSearch::ordinary() {
  llvm::SmallVector<unsigned> Order;
  for (unsigned Index = 0; Index < Inputs; ++Index)
    if (!Settings.contains(Index))
      Order.push_back(Index);
  llvm::SmallVector<Assignment, 2> Found;
  for (unsigned Turn = 0; Turn < std::min<size_t>(Order.size(), 2); ++Turn) {
    Assignment Start = all(0);
    for (const auto [Index, Size] : llvm::zip(Order, OrdinarySizes))
      Start[Index] = Size;
    if (const auto Next = nearUsual(Start);
        Next && !llvm::is_contained(Found, *Next))
      Found.push_back(*Next);
    std::reverse(Order.begin(), Order.end());
  }
  return Found;
}

std::optional<Assignment> InputSearch::round() {
  return nearUsual(all(Inputs > 2 ? 256 : 1024));
}

std::vector<Assignment> InputSearch::variations(const Assignment &Base,
                                                const Term *Size) {
  constexpr Number Scale = 13, Largest = (1 << 24) + 1;
  llvm::SmallVector<unsigned> Leaders;
  // A number of bytes that is given as such may be any capacity.
  const bool IsGiven = Size && llvm::any_of(Leaves, [&](const Term *Each) {
                         return Each->Fingerprint == Size->Fingerprint;
                       });
  for (const unsigned Each :
       Size && !IsGiven ? inputsOf(Size) : llvm::SmallVector<unsigned>())
    Leaders.push_back(Related.findLeader(Each));
  std::vector<Assignment> Found;
  const auto Add = [&](const Assignment &Wanted, uint32_t Changed) {
    std::optional<Assignment> Next = near(Wanted, Changed);
    if (!Next)
      Next = near(Wanted);
    if (Next && *Next != Base && !llvm::is_contained(Found, *Next))
      Found.push_back(*Next);
  };
  Number Product = 4096;
  for (unsigned Index = 0; Index < Inputs; ++Index)
    Product = std::min(Product * std::max<Number>(Base[Index], 1), Largest);
  Assignment Scaled = Base, Least = Base;
  uint32_t Own = 0, Others = 0;
  for (unsigned Index = 0; Index < Inputs; ++Index) {
    if (Settings.contains(Index))
      continue;
    if (llvm::is_contained(Leaders, Related.findLeader(Index))) {
      Scaled[Index] = Base[Index] * Scale + 2;
      Own |= 1U << Index;
      continue;
    }
    Assignment Dominant = Base;
    Dominant[Index] = Product | 1;
    Add(Dominant, 1U << Index);
    Least[Index] = 1;
    Others |= 1U << Index;
  }
  Add(Scaled, Own);
  if (Size)
    Add(Least, Others);
  return Found;
}

Assignment
InputSearch::smallest(Assignment Base,
                      llvm::function_ref<bool(const Assignment &)> Shows) {
  llvm::SmallVector<Number> Sizes{1, 2, 3, 33, 65, 129, 257};
  for (const Number Each : Constants)
    Sizes.push_back(Each + 1);
  llvm::sort(Sizes);
  Sizes.erase(llvm::unique(Sizes), Sizes.end());
  unsigned Tries = 0;
  // The largest goes last, since it may have to stay above the others.
  llvm::SmallVector<unsigned> Order = llvm::to_vector(llvm::seq(Inputs));
  llvm::stable_sort(Order,
                    [&](unsigned A, unsigned B) { return Base[A] < Base[B]; });
  for (const unsigned Index : Order)
    for (const Number Each : Sizes) {
      Assignment Smaller = Base;
      Smaller[Index] = Each;
      if (Each < Base[Index] && !Settings.contains(Index) &&
          failures(Smaller) == 0 && ++Tries <= limits::Shrinks &&
          Shows(Smaller))
        Base = Smaller;
    }
  return Base;
}

std::optional<Assignment> InputSearch::empty(const Term *Goal) {
  for (const unsigned Index : inputsOf(Goal)) {
    Assignment Start = all(1);
    Start[Index] = 0;
    if (Index >= Inputs || Settings.contains(Index))
      continue;
    if (auto Found = near(Start, 1U << Index);
        Found && evaluate(Goal, *Found) == 1)
      return Found;
  }
  return std::nullopt;
}

/// Doubles some inputs until the goal holds, and then halves the last step.
std::optional<Assignment> InputSearch::grow(const Term *Goal, uint32_t Growing,
                                            Number Most) {
  const auto With = [&](Number Size) {
    Assignment Start = all(1);
    for (unsigned Index = 0; Index < Inputs; ++Index)
      if (Growing >> Index & 1)
        Start[Index] = Size;
    std::optional<Assignment> Found =
        evaluate(Goal, Start) == 0 ? std::nullopt : near(Start, Growing);
    return Found && evaluate(Goal, *Found) == 1 ? Found : std::nullopt;
  };
  for (Number High = 2; High <= Most + 1; High *= 2) {
    std::optional<Assignment> Best = With(std::min(High, Most));
    if (!Best)
      continue;
    for (Number Low = High / 2, Top = High; Top - Low > 1;)
      if (const Number Middle = (Low + Top) / 2;
          const auto Smaller = With(Middle)) {
        Best = Smaller;
        Top = Middle;
      } else {
        Low = Middle;
      }
    return Best;
  }
  return std::nullopt;
}

std::optional<Assignment> InputSearch::large(const Term *Goal, Number Most) {
  llvm::SmallVector<uint32_t> Choices{0};
  for (const unsigned Index : inputsOf(Goal))
    if (Index < Inputs && !Settings.contains(Index)) {
      Choices.front() |= 1U << Index;
      Choices.push_back(1U << Index);
    }
  if (Choices.size() <= 2)
    Choices.pop_back();
  for (const uint32_t Growing : Choices)
    if (std::optional<Assignment> Found = grow(Goal, Growing, Most))
      return Found;
  return std::nullopt;
}

InputValues InputSearch::describe(const Assignment &Values,
                                  const Term *Within) {
  constexpr size_t MostBranches = 3;
  InputValues Result;
  const bool HasNamed =
      !Within &&
      llvm::any_of(leaves().take_front(Inputs), [&](const Term *Each) {
        return !Run.Inputs.lookup(Each).Name.empty();
      });
  for (unsigned Index = 0; Index < Inputs; ++Index) {
    if (Within && !llvm::is_contained(inputsOf(Within), Index))
      continue;
    const Input From = Run.Inputs.lookup(Leaves[Index]);
    // A field that the host never reads tells the user nothing.
    if (From.Name.empty() && (HasNamed || !Result.Named.empty()))
      continue;
    const std::string Name = From.Name.empty() ? "an input" : From.Name;
    const auto Value = int64_t(Values[Index]);
    Result.Named.emplace_back(Name, Value);
    Result.Notes.push_back(
        {From.At, llvm::formatv(
                      "'{0}' is an input, and no check on the way excludes {1}",
                      Name, Value)});
  }
  std::set<std::pair<llvm::StringRef, unsigned>> Lines;
  for (const Path *Link : Links)
    if (Link->Why != Path::Check && Link->Source &&
        Lines.size() < MostBranches &&
        llvm::any_of(inputsOf(Link->Condition),
                     [&](unsigned Each) { return Each < Inputs; }))
      if (const ir::Place At = ir::placeOf(*Link->Source.In, Link->Source.Span);
          Lines.emplace(At.Path, At.Line).second)
        Result.Notes.push_back(
            {Link->Source, "this test lets these values through"});
  return Result;
}

} // namespace cudalint::symbolic
