#ifndef CUDA_LINT_CHECKS_SYMBOLIC_INPUTVALUES_H
#define CUDA_LINT_CHECKS_SYMBOLIC_INPUTVALUES_H

#include "checks/ir/Source.h"
#include <string>
#include <vector>

namespace cudalint::symbolic {

/// The inputs that show a fault, as a finding gives them. Empty for a fault
/// that needs none.
struct InputValues {
  std::vector<std::pair<std::string, int64_t>> Named;
  /// Where each comes from, and the branches that they decide.
  std::vector<ir::Note> Notes;

  explicit operator bool() const { return !Named.empty(); }
};

} // namespace cudalint::symbolic

#endif
