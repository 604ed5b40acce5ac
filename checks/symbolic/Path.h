#ifndef CUDA_LINT_CHECKS_SYMBOLIC_PATH_H
#define CUDA_LINT_CHECKS_SYMBOLIC_PATH_H

#include "checks/symbolic/Place.h"
#include "checks/symbolic/Term.h"
#include <deque>

namespace cudalint::symbolic {

/// One step of the condition under which execution gets somewhere. The root has
/// no parent and always holds. A null path never does.
struct Path {
  enum Reason : uint8_t {
    Branch,
    FirstRound,
    NextRound,
    /// The other way returned early.
    NotReturned,
    /// The other way ended the program or threw.
    Check,
  };

  const Path *Parent = nullptr;
  const Term *Condition = nullptr;
  /// The conditions from the root to here, as one term.
  const Term *Whole = nullptr;
  Location Source;
  unsigned Depth = 0;
  mutable Reason Why = Branch;
  /// The other way at the same branch.
  const Path *Sibling = nullptr;
  /// For a join: the paths that it stands for.
  llvm::SmallVector<const Path *, 0> Alternatives;
  /// The offset of the return that all of it takes, or 0.
  mutable uint32_t ReturnsAt = 0;

  bool isLoop() const { return Why == FirstRound || Why == NextRound; }
  bool isUnder(const Path *Ancestor) const;
};

const Path *commonAncestor(const Path *A, const Path *B);

/// Makes and owns paths. Where all ways from a branch have met again, their
/// join is the path before the branch, however the code spells them.
class Paths {
public:
  explicit Paths(Terms &Make);

  const Path *root() const { return &All.front(); }
  /// The two ways at a branch that nothing has decided.
  std::pair<const Path *, const Path *>
  split(const Path *From, const Term *Condition, Location Source);
  const Path *join(const Path *A, const Path *B);
  /// What holds on A and not on B, given that one of them is taken.
  const Term *guard(const Path *A, const Path *B);
  /// What must hold on Ancestor to be on Inner too.
  const Term *relative(const Path *Inner, const Path *Ancestor);

  /// Nothing goes on from there, so the other way is a check.
  static void end(const Path *Last);
  /// All of the path takes the return at Offset, in a function entered on
  /// Entry.
  static void noteReturn(const Path *Taken, uint32_t Offset, const Path *Entry);
  /// Once all returns are known, tells the joins that lack an early one.
  void markJoinsAfterReturns() const;

private:
  Path &extend(const Path *From, const Term *Condition, Location Source);
  const Term *anyOf(llvm::ArrayRef<const Path *> Ways, const Path *Fork);

  Terms &Make;
  std::deque<Path> All;
};

} // namespace cudalint::symbolic

#endif
