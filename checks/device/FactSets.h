// Comparing the facts of different trials.

#ifndef CUDA_LINT_CHECKS_DEVICE_FACTSETS_H
#define CUDA_LINT_CHECKS_DEVICE_FACTSETS_H

#include "checks/device/Facts.h"

namespace cudalint::device {

using symbolic::keyOf;

Observation &common(Fact &Any);

/// Equal for one fault, whichever threads and values show it.
using FactKey =
    std::tuple<size_t, const void *, std::pair<const void *, int64_t>>;
FactKey keyOf(const Fact &Any);

/// False for a suspicion that values for the inputs may turn into a fault.
bool isTelling(const Fact &Any);

void keepCommon(std::vector<Fact> &Facts, llvm::ArrayRef<Fact> Others);

/// One missing barrier makes many pairs of accesses conflict. Keeps the most
/// telling one for each array and interval.
void thinConflicts(std::vector<Fact> &Facts);

/// The access that a fact's own is not ordered with, or null.
const Witness *counterpart(const Fact &Any);

/// Sets SharesWaitWith. One barrier or wait serves the facts whose two accesses
/// all lie on either side of one point of the trace.
void findSharedWaits(std::vector<Fact> &Facts);

} // namespace cudalint::device

#endif
