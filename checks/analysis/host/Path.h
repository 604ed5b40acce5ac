#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_PATH_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_PATH_H

#include "checks/analysis/Integer.h"

namespace cudalint::host {

/// The conditions of the branches that lead to a point. A condition is an
/// integer, and holds if it is not zero.
class Path {
public:
  void assume(const Integer &Condition, bool OfLoop = false);
  std::optional<bool> decide(const Integer &Condition) const;

  /// What holds on both.
  static Path common(Path A, Path B);

  unsigned depth() const { return Last ? Last->Depth : 0; }
  /// The first condition assumed after the path had this depth.
  std::optional<Integer> firstAfter(unsigned Depth) const;
  /// Whether a later condition is one that every device thread may fail.
  bool hasUniformBranchAfter(unsigned Depth) const;

  /// Whether a condition is about a value that the analysis lost track of.
  bool hasLostCondition() const;

private:
  struct Step {
    /// An IsZero or IsPositive atom.
    Integer Test;
    bool Holds, OfLoop;
    unsigned Depth;
    std::shared_ptr<const Step> Before;
  };
  std::shared_ptr<const Step> Last;
};

/// Whether the terms are thread indices and iteration counts, all added.
bool onlyCountsUp(const Integer &Sum);

} // namespace cudalint::host

#endif
