#ifndef CUDA_LINT_CHECKS_DEVICE_EVALUATOR_H
#define CUDA_LINT_CHECKS_DEVICE_EVALUATOR_H

#include "checks/Limits.h"
#include "checks/device/Trace.h"
#include "llvm/ADT/SmallVector.h"
#include <bitset>

namespace cudalint::device {

/// One thread of the grid, in given rounds of summarised loops.
struct Point {
  Dim Thread{}, Block{};
  llvm::SmallVector<std::pair<const Term *, Number>, 2> Rounds;
  /// Each lane whose vote is not known votes yes.
  bool Unanimous = false;

  bool operator==(const Point &) const = default;
};

/// Threads of a block, by rank.
using Threads = std::bitset<MaxBlockSize>;

inline unsigned lowest(const Threads &Some) {
  unsigned Rank = 0;
  while (!Some[Rank])
    ++Rank;
  return Rank;
}

/// A term's value in each thread.
struct Column {
  /// Null if all threads agree.
  const Number *Each = nullptr;
  Number Bias = 0;

  Number operator[](unsigned Rank) const {
    return Each ? plus(Each[Rank], Bias) : Bias;
  }
};

/// Evaluates terms for all threads of one block, or for one thread, which then
/// has rank zero. Unknowns take stand-ins.
class Evaluator {
public:
  enum Scope { OneThread, WholeBlock };

  /// Work counts the values computed.
  Evaluator(const Geometry &Shape, Point Where, Scope Covered, uint64_t &Work);

  unsigned size() const { return Size; }
  const Point &where() const { return Where; }
  Point point(unsigned Rank) const;

  Column operator()(const Term *Value);
  /// The threads that are not certain to miss the path.
  const Threads &possible(const Path *When);

  /// If set, it may settle a test that is unknown and the same in all threads.
  std::function<std::optional<bool>(const Term *)> Choose;

private:
  Column compute(const Term &Value);
  Column leaf(const Term &Value);
  Column ballot(const Term &Value);
  template <typename Function> Column tabulate(bool Varies, Function At);

  const Geometry &Shape;
  Point Where;
  unsigned Size;
  Number BlockSalt;
  uint64_t &Work;
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<const Term *, Column> Columns;
  llvm::DenseMap<const Path *, const Threads *> Reached;
};

/// One of an evaluator's threads.
struct Thread {
  Evaluator *In = nullptr;
  unsigned Rank = 0;

  Number operator()(const Term *Value) const { return (*In)(Value)[Rank]; }
  bool mayTake(const Path *When) const { return In->possible(When)[Rank]; }
  Point point() const { return In->point(Rank); }
  bool sharesWarp(Thread Other) const {
    return In == Other.In && Rank / WarpSize == Other.Rank / WarpSize;
  }
  bool operator==(const Thread &) const = default;
};

} // namespace cudalint::device

#endif
