#ifndef CUDA_LINT_CHECKS_EXECUTE_ROOT_H
#define CUDA_LINT_CHECKS_EXECUTE_ROOT_H

#include "checks/execute/Executor.h"
#include "checks/execute/Setup.h"

namespace cudalint::execute {

/// One execution from a root.
struct Start {
  FunctionRef Function;
  /// Other instances of the same kernel, which share its budget.
  llvm::ArrayRef<FunctionRef> Alike;
  /// If not empty, the only blocks that are judged.
  llvm::ArrayRef<uint32_t> Judged;
  /// For a library: what runs first, and the class whose object they share.
  std::vector<FunctionRef> Sequence;
  TypeRef Carrier;
  /// What runs last, to release the object.
  FunctionRef Teardown;
  bool SelectsDevice = false;
  /// Also try the inputs that are empty or huge.
  bool TriesEdges = false;
};

/// Runs the root and then the kernels that it launches, and tells the
/// observers.
void runRoot(Session &Shared, const Start &From,
             llvm::ArrayRef<device::Observer *> KernelObservers);

} // namespace cudalint::execute

#endif
