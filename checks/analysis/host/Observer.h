#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_OBSERVER_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_OBSERVER_H

namespace cudalint::host {

struct Launch;

/// Receives the facts of the host analysis as it meets them.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void onLaunch(const Launch &) {}
};

} // namespace cudalint::host

#endif
