#ifndef CUDA_LINT_CHECKS_DEVICE_EXAMINER_H
#define CUDA_LINT_CHECKS_DEVICE_EXAMINER_H

#include "checks/device/Observer.h"
#include "checks/device/Trial.h"

namespace cudalint::device {

/// Collects the launches under one root, then judges each kernel as it is
/// launched.
class Examiner {
public:
  /// The record's terms must outlive the examiner.
  void add(LaunchRecord Launch);
  /// Launches that an earlier execution has judged, by signature. Others are
  /// added if Remembers.
  llvm::DenseSet<uint64_t> *Judged = nullptr;
  bool Remembers = false;
  /// For taking back the launches of code that is run again.
  size_t size() const { return Launches.size(); }
  void truncate(size_t Size);

  /// Returns the kernels that exhausted a budget.
  std::vector<FunctionRef>
  run(Tracer &Executor, llvm::ArrayRef<Observer *> Observers, bool TriesEdges);

private:
  bool isCompleted(const Fact &Found, const LaunchRecord &Launch) const;

  std::vector<LaunchRecord> Launches;
  std::vector<uint64_t> Signatures;
  llvm::DenseMap<const ir::Function *, llvm::SmallVector<size_t, 2>> ByKernel;
};

} // namespace cudalint::device

#endif
