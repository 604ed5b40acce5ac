#ifndef CUDA_LINT_CHECKS_RULES_TORCH_TORCHRULE_H
#define CUDA_LINT_CHECKS_RULES_TORCH_TORCHRULE_H

#include "checks/rules/HostRule.h"

namespace cudalint {

using host::TensorEvent;
using host::TensorStorage;

/// A rule that judges what is done with PyTorch's tensors.
class TorchRule : public HostRule {
public:
  using HostRule::HostRule;

protected:
  const host::TorchState &torch() const { return world().Torch; }

  /// The storage that the device uses, or null.
  const TensorStorage *storageOf(const Access &Use) const {
    return Use.By == Agent::Host || Use.By == Agent::Runtime
               ? nullptr
               : torch().storageOf(Use.Address);
  }

  /// Visits the storages that a launch's arguments lead to.
  void forEachStorage(
      const Launch &Given,
      llvm::function_ref<void(const TensorStorage &, const host::Argument &)>
          Visit) const {
    if (torch().Storages.empty() || Given.FromDevice)
      return;
    for (const host::Argument &Each : Given.Arguments)
      world().forEachReachable(Each.Is, [&](const Value &Reached) {
        if (const TensorStorage *Found = torch().storageOf(Reached))
          Visit(*Found, Each);
      });
  }

  /// Whether Python calls the root, and no wrapper that is not followed may
  /// have mended its arguments. Least is what must be known of the wrappers.
  bool answersToPython(ir::PythonCallers Least) const {
    return torch().Operator &&
           (triesEdges() || torch().Operator.In->Python >= Least);
  }
};

} // namespace cudalint

#endif
