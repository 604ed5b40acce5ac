// Decides conditions from the branches that were taken. It may fail to decide,
// but takes sizes not to wrap around.

#include "checks/symbolic/Solver.h"
#include "checks/Limits.h"
#include "checks/symbolic/Polynomial.h"
#include <map>

namespace cudalint::symbolic {

namespace {

struct Literal {
  const Term *Condition;
  bool Holds;
};

/// Room for the usual depth of cases, since each case copies them.
using Literals = llvm::SmallVector<Literal, 48>;

/// Terms multiplied out, and for comparisons the difference of their sides.
struct Expansions {
  std::map<const Term *, Polynomial> Values, Differences;
};

/// Looks for a way to make some conditions hold, case by case. Each comparison
/// limits one unknown: the difference of its sides, named by its fingerprint.
class Tableau {
public:
  Tableau(unsigned &Steps, Expansions &Expanded)
      : Steps(Steps), Expanded(Expanded) {}

  /// False only if there certainly is none.
  bool satisfies(Literals Open);

private:
  struct Interval {
    Number Unknown;
    Range Within;
    llvm::SmallVector<Number, 1> Excluded;
  };

  bool assume(Literal Test);
  bool limit(Number Difference, Range To, bool ExcludesZero);
  const Polynomial &expand(const Term *Whole) const {
    return Expanded.Values.try_emplace(Whole, Whole).first->second;
  }
  Range known(Number Fingerprint) const;
  Range rangeOf(const Term *Value, unsigned Depth) const;
  Range rangeOf(const Polynomial &Sum, unsigned Depth) const;
  bool contradicts(Literal Test) const;

  unsigned &Steps;
  Expansions &Expanded;
  llvm::SmallVector<Interval, 48> Intervals;
  Literals Tests;
};

Range intersect(Range A, Range B) {
  return {std::max(A.Low, B.Low), std::min(A.High, B.High)};
}

bool Tableau::limit(Number Difference, Range To, bool ExcludesZero) {
  if (isKnown(Difference))
    return true;
  if (Difference < 0) {
    Difference = minus(0, Difference);
    To = {-To.High, -To.Low};
  }
  auto *Same = llvm::find_if(Intervals, [&](const Interval &Each) {
    return isKnown(minus(Difference, Each.Unknown));
  });
  if (Same == Intervals.end())
    Same = &Intervals.emplace_back(Interval{Difference});
  const Number Shift = minus(Difference, Same->Unknown);
  Range &Within = Same->Within;
  Within = intersect(Within, boundsOf(Op::Add, To, {-Shift, -Shift}));
  if (ExcludesZero)
    Same->Excluded.push_back(-Shift);
  while (llvm::is_contained(Same->Excluded, Within.Low))
    ++Within.Low;
  while (llvm::is_contained(Same->Excluded, Within.High))
    --Within.High;
  return Within.Low <= Within.High;
}

bool Tableau::assume(Literal Test) {
  const auto [Condition, Holds] = Test;
  if (Condition->Kind != Op::Less && Condition->Kind != Op::Equal)
    return limit(Condition->Fingerprint, Holds ? Range() : Range{0, 0}, Holds);
  const Term *Left = Condition->left(), *Right = Condition->right();
  // The limit below says all about a leaf and a constant.
  const auto IsPlain = [](const Term *Side) {
    return !(Side->Kind == Op::Wrap ? Side->left() : Side)->left();
  };
  if (!(Left->isConstant() && IsPlain(Right)) &&
      !(Right->isConstant() && IsPlain(Left)))
    Tests.push_back(Test);
  const Number Difference = minus(Left->Fingerprint, Right->Fingerprint);
  const Range Possible = boundsOf(Op::Add, Left->Bounds,
                                  {-Right->Bounds.High, -Right->Bounds.Low});
  if (Condition->Kind == Op::Equal)
    return limit(Difference, Holds ? Range{0, 0} : Possible, !Holds);
  return limit(Difference,
               intersect(Possible, Holds ? Range{-Huge, -1} : Range{0, Huge}),
               false);
}

Range Tableau::known(Number Fingerprint) const {
  const bool IsNegated = Fingerprint < 0;
  for (const Interval &Each : Intervals)
    if (const Number Shift = minus(
            IsNegated ? minus(0, Fingerprint) : Fingerprint, Each.Unknown);
        isKnown(Shift)) {
      const Range Found = boundsOf(Op::Add, Each.Within, {Shift, Shift});
      return IsNegated ? Range{-Found.High, -Found.Low} : Found;
    }
  return {};
}

Range Tableau::rangeOf(const Term *Value, unsigned Depth) const {
  const Range Own = intersect(Value->Bounds, known(Value->Fingerprint));
  if (Value->Kind == Op::Wrap && std::abs(Value->Tag) >= 32)
    Value = Value->left();
  if (Depth == 0 || Value->Kind < Op::Div || Value->Kind > Op::Xor)
    return Own;
  return intersect(Own, boundsOf(Value->Kind,
                                 rangeOf(expand(Value->left()), Depth - 1),
                                 rangeOf(expand(Value->right()), Depth - 1)));
}

Range Tableau::rangeOf(const Polynomial &Sum, unsigned Depth) const {
  if (Sum.terms().empty() && !Sum.constant())
    return {};
  Range Total{Sum.offset(), Sum.offset()};
  for (const Polynomial::Monomial &Each : Sum.terms()) {
    Range Product{Each.Factor, Each.Factor};
    for (const Term *Atom : Each.Atoms)
      Product = boundsOf(Op::Mul, Product, rangeOf(Atom, Depth));
    Total = boundsOf(Op::Add, Total, Product);
  }
  return intersect(Total, known(Sum.fingerprint()));
}

/// Whether the limits on its atoms rule a comparison out.
bool Tableau::contradicts(Literal Test) const {
  constexpr unsigned Depth = 2;
  const Term *Left = Test.Condition->left(), *Right = Test.Condition->right();
  // A constant that fills 64 bits is no offset.
  if ((Left->isFixed() && Left->Bounds.Low > INT64_MAX) ||
      (Right->isFixed() && Right->Bounds.Low > INT64_MAX))
    return false;
  const auto [Entry, IsNew] = Expanded.Differences.try_emplace(Test.Condition);
  if (IsNew)
    Entry->second = Polynomial(Left) - Polynomial(Right);
  const Polynomial &Sum = Entry->second;
  // Unsigned arithmetic that runs below zero wraps around.
  if (Sum.constant())
    return false;
  const Range Difference = rangeOf(Sum, Depth);
  if (Test.Condition->Kind == Op::Less)
    return Test.Holds ? Difference.Low >= 0 : Difference.High < 0;
  return Test.Holds ? Difference.Low > 0 || Difference.High < 0
                    : Difference.within({0, 0});
}

bool Tableau::satisfies(Literals Open) {
  Literals Cases;
  while (!Open.empty()) {
    const auto [Condition, Holds] = Open.pop_back_val();
    if (++Steps > limits::SolverSteps)
      return true;
    if (Condition->isConstant()) {
      if (Condition->is(0) == Holds)
        return false;
    } else if (Condition->Kind == Op::Not) {
      Open.push_back({Condition->left(), !Holds});
    } else if (Condition->Kind == (Holds ? Op::Both : Op::Either)) {
      Open.append({{Condition->left(), Holds}, {Condition->right(), Holds}});
    } else if (Condition->Kind == Op::Both || Condition->Kind == Op::Either) {
      Cases.push_back({Condition, Holds});
    } else if (!assume({Condition, Holds})) {
      return false;
    }
  }
  if (Cases.empty()) {
    Steps += Tests.size();
    return llvm::none_of(Tests,
                         [&](Literal Each) { return contradicts(Each); });
  }
  const auto [Condition, Holds] = Cases.front();
  std::reverse(Cases.begin(), Cases.end());
  Cases.back() = {Condition->left(), Holds};
  if (Tableau(*this).satisfies(Cases))
    return true;
  Cases.back() = {Condition->right(), Holds};
  return satisfies(std::move(Cases));
}

} // namespace

std::optional<bool> recall(const Path *Taken, const Term *Condition) {
  if (Condition->isConstant())
    return !Condition->is(0);
  const Term *Negated =
      Condition->Kind == Op::Not ? Condition->left() : nullptr;
  for (unsigned Left = limits::BranchesSearched; Taken && Left > 0;
       Taken = Taken->Parent, --Left) {
    const Term *Held = Taken->Condition;
    if (Held == Condition)
      return true;
    if (Held == Negated || (Held->Kind == Op::Not && Held->left() == Condition))
      return false;
  }
  return std::nullopt;
}

std::optional<bool> decide(const Path *Taken, const Term *Condition,
                           const Term *Given, Decisions *Earlier) {
  if (Condition == Given)
    return true;
  if (const std::optional<bool> Known = recall(Taken, Condition))
    return Known;
  // The condition goes last, so its cases are the first to be tried.
  Literals Open;
  const auto Collect = [&](uint64_t Wanted, uint64_t Done) {
    uint64_t Related = 0;
    unsigned Left = limits::BranchesSearched;
    for (const Path *Link = Taken;
         Link && Left > 0 && Open.size() < limits::RelevantBranches;
         Link = Link->Parent, --Left)
      if (const Term *Held = Link->Condition;
          Held->Leaves & Wanted && !(Held->Leaves & Done)) {
        Open.push_back({Held, true});
        if (!Link->Alternatives.empty() || Held->Kind == Op::Either)
          Related |= Held->Leaves;
      }
    return Related & ~Wanted;
  };
  // A test of another value may rule out one of the cases that a join leaves.
  const uint64_t Leaves = Condition->Leaves | (Given ? Given->Leaves : 0);
  if (const uint64_t Related = Collect(Leaves, 0))
    Collect(Related, Leaves);
  std::reverse(Open.begin(), Open.end());
  if (Given)
    Open.push_back({Given, true});
  Open.push_back({Condition, true});
  Number Hash = 0;
  for (const Literal &Each : Open)
    Hash = scramble(Hash, reinterpret_cast<uintptr_t>(Each.Condition));
  Decisions Unkept;
  const auto [Answer, IsNew] =
      (Earlier ? *Earlier : Unkept).try_emplace(uint64_t(Hash) >> 1);
  if (!IsNew)
    return Answer->second;
  Expansions Expanded;
  for (const bool Holds : {true, false}) {
    unsigned Steps = 0;
    Open.back().Holds = Holds;
    if (!Tableau(Steps, Expanded).satisfies(Open))
      return Answer->second = !Holds;
  }
  return std::nullopt;
}

} // namespace cudalint::symbolic
