#ifndef CUDA_LINT_CHECKS_DEVICE_LAUNCHINPUTS_H
#define CUDA_LINT_CHECKS_DEVICE_LAUNCHINPUTS_H

#include "checks/device/LaunchRecord.h"
#include "checks/symbolic/InputSearch.h"

namespace cudalint::device {

/// A search for the inputs of a launch's shape, buffers and arguments. Unless
/// it MustStart, only those of the shape count, and that may pass its limits.
InputSearch searchInputs(const LaunchRecord &Launch, bool MustStart);

} // namespace cudalint::device

#endif
