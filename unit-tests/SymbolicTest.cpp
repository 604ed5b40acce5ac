#include "checks/symbolic/Memory.h"
#include "checks/symbolic/Solver.h"
#include "gtest/gtest.h"
#include <map>
#include <random>

using namespace cudalint;
using namespace cudalint::symbolic;

namespace {

class Seeded : public testing::Test {
protected:
  Seeded() {
    Now.Taken = Own.Branches.root();
    for (const Term *&Each : Inputs)
      Each = Make.symbol(Range::ofInteger(32, true));
  }

  int64_t between(int64_t Low, int64_t High) {
    return std::uniform_int_distribution<int64_t>(Low, High)(Random);
  }
  const Term *linear() {
    return Make.add(
        Make.multiply(Inputs[between(0, 2)], Make.constant(between(-3, 3))),
        between(-5, 5));
  }
  const Term *condition(int Depth) {
    switch (between(0, Depth ? 5 : 2)) {
    case 0:
      return Make.binary(Op::Equal, linear(), Make.constant(between(-3, 3)));
    case 1:
    case 2:
      return Make.binary(Op::Less, linear(), linear());
    case 3:
      return Make.negate(condition(Depth - 1));
    case 4:
      return Make.both(condition(Depth - 1), condition(Depth - 1));
    default:
      return Make.either(condition(Depth - 1), condition(Depth - 1));
    }
  }
  void chooseInputs(int64_t Low, int64_t High) {
    Actual.clear();
    for (const Term *Each : Inputs)
      Actual[Each] = Make.constant(between(Low, High));
  }
  /// Under the chosen inputs; empty if it depends on anything else.
  std::optional<int64_t> evaluate(const Term *Whole) {
    return Value(Make.rebuild(Whole, Actual,
                              [](const Term *) { return nullptr; }))
        .constant();
  }

  Store Now;
  Memory Own{Now};
  Terms &Make = Own.Make;
  std::array<const Term *, 3> Inputs{};

private:
  llvm::DenseMap<const Term *, const Term *> Actual;
  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Seeded, PolynomialsObeyTheLawsOfARing) {
  for (int Round = 0; Round < 2000; ++Round) {
    const Polynomial A = linear(), B = linear(), C = linear();
    ASSERT_TRUE(A * (B + C) == C * A + A * B);
    ASSERT_TRUE((A * B) * C == A * (B * C));
    ASSERT_EQ((A + B - A - B).constant(), 0);
    ASSERT_FALSE(A + 1 == A);
    const Polynomial By = Polynomial(Inputs[between(0, 2)]) * between(1, 4);
    ASSERT_TRUE((A * By).exactlyOver(By) == A);
    ASSERT_TRUE(Polynomial((A * B).toTerm(Make)) == A * B);
  }
}

TEST_F(Seeded, APathNeverContradictsTheInputsThatTookIt) {
  unsigned Decided = 0;
  for (int Round = 0; Round < 500; ++Round) {
    chooseInputs(-6, 6);
    const Path *Taken = Own.Branches.root();
    for (int Branch = 0; Branch < 8; ++Branch) {
      const Term *Condition = condition(2);
      const bool Holds = evaluate(Condition) == 1;
      Decided += decide(Taken, Condition).has_value();
      ASSERT_NE(decide(Taken, Condition), !Holds);
      const auto [Then, Else] = Own.Branches.split(Taken, Condition, {});
      Taken = Holds ? Then : Else;
      ASSERT_EQ(decide(Taken, Condition), Holds);
    }
  }
  EXPECT_GT(Decided, 500U);
}

TEST_F(Seeded, MemoryGivesTheLastWriteOfThePathTakenOrNothing) {
  unsigned Known = 0;
  for (int Round = 0; Round < 300; ++Round) {
    chooseInputs(0, 3);
    const Value Start =
        Own.pointer(Own.create(Object::Variable, Space::Host, Own.number(0)));
    std::map<std::optional<int64_t>, int64_t> Concrete;
    for (int Step = 0; Step < 20; ++Step) {
      const Term *Index =
          Make.add(between(0, 5) ? Make.constant(0) : Inputs[0], between(0, 3));
      const Value Address =
          Own.plus(Start, Make.multiply(Index, Make.constant(8)));
      int64_t &Held = Concrete[evaluate(Index)];
      if (between(0, 1)) {
        const Term *Guard = condition(1);
        const int64_t Written = between(1, 1000);
        Store Skipping = Now;
        std::tie(Now.Taken, Skipping.Taken) =
            Own.Branches.split(Now.Taken, Guard, {});
        Own.store(Address, 8, Own.number(Written));
        Own.join(Skipping);
        ASSERT_EQ(Now.Taken, Own.Branches.root());
        Held = evaluate(Guard) == 1 ? Written : Held;
      } else if (const auto Read = evaluate(Own.read(Address, 8).Is)) {
        ASSERT_EQ(*Read, Held);
        ++Known;
      }
    }
  }
  EXPECT_GT(Known, 1000U);
}

TEST_F(Seeded, ACopiedArrayDiffersJustWhereItWasChanged) {
  SharedArray<int, 4> Original;
  for (int Each = 0; Each < 200; ++Each)
    Original.change(between(0, 5000), [] { return 1; });
  SharedArray<int, 4> Copy = Original;
  std::map<unsigned, int> Changed, Differing;
  for (int Each = 0; Each < 50; ++Each) {
    const unsigned Index = between(0, 5000);
    Copy.change(Index, [] { return 0; }) = Changed[Index] = 2;
    ASSERT_TRUE(!Original.find(Index) || *Original.find(Index) == 1);
  }
  Copy.forEachDifference(
      Original, [&](unsigned Index) { Differing[Index] = *Copy.find(Index); });
  EXPECT_EQ(Differing, Changed);
}

} // namespace
