#include "checks/analysis/host/Path.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::host {

// Keeps a long run of early returns from costing quadratic time.
static constexpr unsigned StepsRemembered = 64;

/// A comparison atom, and the value it has when the condition holds.
static std::pair<Integer, bool> asTest(const Integer &Condition) {
  const Integer Fails = Integer::isZero(Condition);
  return Fails.atom() ? std::pair(Fails, false) : std::pair(1 - Fails, true);
}

bool onlyCountsUp(const Integer &Sum) {
  return llvm::all_of(Sum.terms(), [](const Integer::Term &Each) {
    return Each.Factor > 0 && llvm::all_of(Each.Atoms, [](const auto &Part) {
             return Part->Is == Atom::Unknown &&
                    (Part->Marks == Integer::Thread ||
                     Part->Marks == Integer::Iteration);
           });
  });
}

void Path::assume(const Integer &Condition, bool OfLoop) {
  if (Condition.constant())
    return;
  auto [Test, Holds] = asTest(Condition);
  if (Test.atom())
    Last = std::make_shared<Step>(Step{Test, Holds, OfLoop, depth() + 1, Last});
}

std::optional<bool> Path::decide(const Integer &Condition) const {
  if (Condition.constant())
    return Condition.offset() != 0;
  const auto [Test, WhenItHolds] = asTest(Condition);
  const Atom *Asked = Test.atom();
  if (!Asked)
    return std::nullopt;

  // The range of the operand's terms, which Pivot would make zero.
  const __int128 Pivot = -static_cast<__int128>(Asked->Left.offset());
  __int128 Least = onlyCountsUp(Asked->Left) ? 0 : INT64_MIN, Most = INT64_MAX;
  bool AvoidsPivot = false;
  unsigned Left = StepsRemembered;
  for (const Step *At = Last.get(); At && Left; At = At->Before.get(), --Left) {
    const Atom &Known = *At->Test.atom();
    if (Known.Left.shape() != Asked->Left.shape())
      continue;
    const __int128 Zero = -static_cast<__int128>(Known.Left.offset());
    if (Known.Is == Atom::IsZero && At->Holds)
      Least = Most = Zero;
    else if (Known.Is == Atom::IsZero)
      AvoidsPivot |= Zero == Pivot;
    else if (At->Holds)
      Least = std::max(Least, Zero + 1);
    else
      Most = std::min(Most, Zero);
  }

  if (Asked->Is == Atom::IsPositive) {
    if (Least > Pivot || Most <= Pivot)
      return (Least > Pivot) == WhenItHolds;
  } else if (AvoidsPivot || Pivot < Least || Pivot > Most) {
    return !WhenItHolds;
  } else if (Least == Most) {
    return WhenItHolds;
  }
  return std::nullopt;
}

Path Path::common(Path A, Path B) {
  while (A.Last != B.Last) {
    Path &Deeper = A.depth() > B.depth() ? A : B;
    Deeper.Last = std::shared_ptr(Deeper.Last->Before);
  }
  return A;
}

std::optional<Integer> Path::firstAfter(unsigned Depth) const {
  for (const Step *At = Last.get(); At && At->Depth > Depth;
       At = At->Before.get())
    if (At->Depth == Depth + 1)
      return At->Holds ? At->Test : 1 - At->Test;
  return std::nullopt;
}

bool Path::hasLostCondition() const {
  for (const Step *At = Last.get(); At; At = At->Before.get())
    if (At->Test.has(Integer::Lost))
      return true;
  return false;
}

bool Path::hasUniformBranchAfter(unsigned Depth) const {
  for (const Step *At = Last.get(); At && At->Depth > Depth;
       At = At->Before.get())
    if (!At->OfLoop && (At->Test.has(Integer::Lost) ||
                        !At->Test.has(Integer::Thread | Integer::Iteration)))
      return true;
  return false;
}

} // namespace cudalint::host
