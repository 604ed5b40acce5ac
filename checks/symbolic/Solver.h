#ifndef CUDA_LINT_CHECKS_SYMBOLIC_SOLVER_H
#define CUDA_LINT_CHECKS_SYMBOLIC_SOLVER_H

#include "checks/symbolic/Path.h"
#include <optional>

namespace cudalint::symbolic {

/// Earlier answers, by a hash of the conditions that they rest on.
using Decisions = llvm::DenseMap<uint64_t, std::optional<bool>>;

/// Whether a condition holds wherever the path and Given do, or nowhere. Empty
/// if both may be, or if that cannot be told.
std::optional<bool> decide(const Path *Taken, const Term *Condition,
                           const Term *Given = nullptr,
                           Decisions *Known = nullptr);

/// The same, but only if the path has tested this very condition.
std::optional<bool> recall(const Path *Taken, const Term *Condition);

} // namespace cudalint::symbolic

#endif
