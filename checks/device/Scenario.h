#ifndef CUDA_LINT_CHECKS_DEVICE_SCENARIO_H
#define CUDA_LINT_CHECKS_DEVICE_SCENARIO_H

#include "checks/device/Assumptions.h"

namespace cudalint::device {

/// The lanes of each warp.
using Lanes = std::array<uint32_t, MaxBlockSize / WarpSize>;

/// One consistent outcome of the conditions that a launch leaves open and on
/// which all threads of the first block agree.
class Scenario {
public:
  /// Long: sizes are large. Short: loops run twice. Eager: branches that lead
  /// to a barrier or a wait are taken.
  enum Leaning { Long, Short, Eager };

  Scenario(const Trace &Run, Leaning Towards);
  Scenario(const Scenario &) = delete;

  Thread thread(unsigned Rank) { return {&Block, Rank}; }
  Column operator()(const Term *Value) { return Block(Value); }

  struct Takers {
    Lanes Possible{}, Sure{};
  };
  const Takers &takers(const Path *When);
  /// Whether the first thread can take one path, and the second another.
  bool allows(unsigned A, const Path *First, unsigned B, const Path *Second);

  bool hasChosen() const { return Choices > 0; }
  /// It has set no two flags against each other.
  bool isOrdinary() const { return Flags.size() <= 1; }
  uint64_t work() const { return Work; }

private:
  void lean(const Term *Condition, bool Wanted);
  void leanAlong(const Path *When, Leaning Towards);
  std::optional<bool> choose(const Term *Test);

  uint64_t Work = 0;
  Evaluator Block;
  Assumptions Given{AnyInput};
  llvm::DenseMap<const Term *, bool> Leanings;
  llvm::DenseSet<const Path *> Leant;
  std::map<const Path *, Takers> Known;
  unsigned Choices = 0;
  /// The leaves of the unknowns that have been compared for equality.
  llvm::SmallDenseSet<uint64_t, 4> Flags;
};

} // namespace cudalint::device

#endif
