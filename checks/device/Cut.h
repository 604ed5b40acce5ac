#ifndef CUDA_LINT_CHECKS_DEVICE_CUT_H
#define CUDA_LINT_CHECKS_DEVICE_CUT_H

#include "checks/device/Evaluator.h"

namespace cudalint::device {

/// The last block of a grid, where an unknown bound on the grid's index leaves
/// out just the threads that have the highest index.
class Cut {
public:
  /// The bounds that keep threads from a store.
  static llvm::SmallVector<Cut, 2> before(const Event &Store, Evaluator &Block);

  bool excludes(unsigned Rank, const Path *When) const;
  /// Whether a thread gets there with no further unknown in its favour, other
  /// than those that depend only on Free.
  bool admits(unsigned Rank, const Path *When, unsigned Free = 0) const;

  const Term *test() const { return Test; }
  Location source() const { return Guard->Source; }
  Thread absent() const { return {Block, Block->size() - 1}; }

private:
  Cut(Evaluator &Block, const Path *Store, const Path *Guard, const Term *Test)
      : Block(&Block), Store(Store), Guard(Guard), Test(Test) {}

  std::optional<bool> decide(unsigned Rank, const Term *Condition) const;

  Evaluator *Block;
  const Path *Store, *Guard;
  const Term *Test;
};

/// Whether the way there may have checked that a size is a multiple of another.
bool testsRemainder(const Path *Taken);

} // namespace cudalint::device

#endif
