#ifndef CUDA_LINT_CHECKS_DEVICE_INPUTTRIALS_H
#define CUDA_LINT_CHECKS_DEVICE_INPUTTRIALS_H

#include "checks/device/Trial.h"

namespace cudalint::device {

/// The facts that show once the launch's inputs have values, apart from those
/// that are Known without. Cost grows by the steps taken.
std::vector<Fact> findWithInputs(Tracer &Executor, const LaunchRecord &Launch,
                                 llvm::ArrayRef<Fact> Known, bool TriesEdges,
                                 uint64_t &Cost);

} // namespace cudalint::device

#endif
