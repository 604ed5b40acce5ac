#ifndef CUDA_LINT_CHECKS_RULES_CULPRITS_H
#define CUDA_LINT_CHECKS_RULES_CULPRITS_H

#include "checks/device/Facts.h"
#include "checks/rules/Finding.h"

namespace cudalint {

/// What is to be repaired for a fact about a kernel's threads, where other
/// facts may share that.
std::vector<Culprit> culpritsOf(const device::Fact &Any);

/// A place is told apart by the calls that lead to it, so that each use of an
/// allocating wrapper is a culprit of its own.
Culprit culpritAt(llvm::ArrayRef<symbolic::Place> Places,
                  std::string Detail = "");

} // namespace cudalint

#endif
