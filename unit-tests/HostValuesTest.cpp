#include "checks/analysis/Integer.h"
#include "checks/analysis/host/Contents.h"
#include "checks/analysis/host/Path.h"
#include "checks/analysis/host/SharedArray.h"
#include "gtest/gtest.h"
#include <map>
#include <random>

using namespace cudalint;
using namespace cudalint::host;

namespace {

class Seeded : public testing::Test {
protected:
  int64_t between(int64_t Low, int64_t High) {
    return std::uniform_int_distribution<int64_t>(Low, High)(Random);
  }
  Integer linear() {
    return Integer::unknown(between(1, 3)) * between(-3, 3) + between(-5, 5);
  }

private:
  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Seeded, PolynomialsObeyTheLawsOfARing) {
  for (int Round = 0; Round < 2000; ++Round) {
    const Integer A = linear(), B = linear(), C = linear();
    ASSERT_TRUE(A * (B + C) == C * A + A * B);
    ASSERT_TRUE((A * B) * C == A * (B * C));
    ASSERT_EQ((A + B - A - B).constant(), 0);
    ASSERT_FALSE(A + 1 == A);
    const Integer By = Integer::unknown(between(1, 3)) * between(1, 4);
    ASSERT_TRUE((A * By).exactlyOver(By) == A);
  }
}

TEST_F(Seeded, APathNeverContradictsTheValueThatTookIt) {
  const Integer Unknown = Integer::unknown(1);
  unsigned Decided = 0;
  for (int Round = 0; Round < 500; ++Round) {
    const int64_t Actual = between(-6, 6);
    Path Taken;
    for (int Branch = 0; Branch < 8; ++Branch) {
      const int64_t Sign = between(0, 1) * 2 - 1, Shift = between(-6, 6);
      const auto Test = between(0, 1) ? Integer::isZero : Integer::isPositive;
      const Integer Condition = Test(Unknown * Sign + Shift);
      const bool Holds = Test(Actual * Sign + Shift) == 1;
      Decided += Taken.decide(Condition).has_value();
      ASSERT_NE(Taken.decide(Condition), !Holds);
      Taken.assume(Holds ? Condition : 1 - Condition);
      ASSERT_EQ(Taken.decide(Condition), Holds);
    }
  }
  EXPECT_GT(Decided, 500U);
}

TEST_F(Seeded, ContentsGiveTheLastWriteOrNothing) {
  const Object Storage;
  const Integer Index = Integer::unknown(1);
  unsigned Known = 0;
  for (int Round = 0; Round < 300; ++Round) {
    const int64_t ActualIndex = between(0, 3);
    Contents Abstract;
    std::map<int64_t, int64_t> Concrete;
    for (uint64_t Step = 1; Step < 20; ++Step) {
      const int64_t Indexed = between(0, 3) == 0, Slot = between(0, 3);
      const Region Where =
          Region::at(Value::pointer(Storage, (Index * Indexed + Slot) * 8), 8);
      int64_t &Actual = Concrete[ActualIndex * Indexed + Slot];
      if (between(0, 1)) {
        Actual = between(1, 1000);
        Abstract.write({Where, Value::number(Actual), false, Step});
      } else if (const auto Read = Abstract.read(Where).Is.constant()) {
        ASSERT_EQ(*Read, Actual);
        ++Known;
      }
    }
  }
  EXPECT_GT(Known, 300U);
}

TEST_F(Seeded, ACopiedArrayDiffersJustWhereItWasChanged) {
  SharedArray<int> Original;
  for (int Each = 0; Each < 200; ++Each)
    Original.change(between(0, 5000), [] { return 1; });
  SharedArray<int> Copy = Original;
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
