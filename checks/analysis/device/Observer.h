#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_OBSERVER_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_OBSERVER_H

namespace cudalint::device {

/// Receives the facts of the device analysis as it meets them.
class Observer {
public:
  virtual ~Observer() = default;
};

} // namespace cudalint::device

#endif
