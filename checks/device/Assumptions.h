#ifndef CUDA_LINT_CHECKS_DEVICE_ASSUMPTIONS_H
#define CUDA_LINT_CHECKS_DEVICE_ASSUMPTIONS_H

#include "checks/device/Evaluator.h"

namespace cudalint::device {

/// The kinds of undecided condition that a finding may take to hold.
enum Assumable : unsigned {
  Nothing = 0,
  /// The block has work: it does not return at once, and a loop runs once.
  HasWork = 1 << 0,
  /// Any other condition on which the threads of a block agree.
  Uniform = 1 << 1,
  /// An index into the whole grid lies on one side of an unknown bound.
  GridBound = 1 << 2,
  /// Likewise for an index within the block.
  BlockBound = 1 << 3,
  /// A test of what the thread itself has loaded.
  Data = 1 << 4,
  /// An equality between quotients or products that all threads agree on.
  Coincidence = 1 << 5,
  /// A bound that each thread works out from its index and from global memory.
  OwnBound = 1 << 6,
  AnyParameters = HasWork | Uniform | GridBound | BlockBound,
  AnyInput = AnyParameters | Data,
};

/// What must be true of the unknowns for some threads to take some paths. Once
/// a method has returned false, the object is of no more use.
class Assumptions {
public:
  explicit Assumptions(unsigned Allowed) : Allowed(Allowed) {}

  bool takes(Thread Who, const Path *When);
  bool holds(Thread Who, const Term *Condition, bool Wanted);
  /// A copy that has all of its steps left.
  Assumptions renewed() const {
    Assumptions Copy = *this;
    Copy.Steps = 0;
    return Copy;
  }
  bool relyOn(Assumable Kind) const { return Used & Kind; }

private:
  /// Limits on one unknown, which is named by its stand-in.
  struct Limits {
    Number Unknown;
    Range Within;
    llvm::SmallVector<Number, 2> Excluded;
  };

  bool comparison(Thread Who, const Term *Test, bool Wanted);
  bool restrict(Number Difference, Range To, bool ExcludeZero);
  Assumable kindOf(Thread Who, const Term *Test) const;

  unsigned Allowed, Used = 0, Steps = 0;
  bool AtEntry = false;
  llvm::SmallVector<Limits, 4> Known;
};

} // namespace cudalint::device

#endif
