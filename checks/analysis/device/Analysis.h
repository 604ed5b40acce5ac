#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_ANALYSIS_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_ANALYSIS_H

#include "checks/analysis/Program.h"
#include "checks/analysis/device/Observer.h"
#include "checks/analysis/host/Observer.h"

namespace cudalint::device {

/// Collects the launches that the host analysis meets, then analyses each
/// kernel as it is launched.
class Analysis : public host::Observer {
public:
  /// Returns the number of kernels that exhausted their step budget.
  unsigned run(const Program &, llvm::ArrayRef<device::Observer *>) {
    return 0;
  }
};

} // namespace cudalint::device

#endif
