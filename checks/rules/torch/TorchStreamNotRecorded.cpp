#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchStreamNotRecorded : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onTensor(const TensorEvent &Met) override {
    if (Met.Is != TensorEvent::Freed || Met.Of.RecordsStream ||
        spaceOf(world().Make.base(*Met.Of.Data)) == Space::Host)
      return;
    for (const Operation *Use : world().pendingOn(*Met.Of.Data))
      if (!Use->precedes(Met.Of.Stream))
        flag(Use->At, "this work uses a tensor on another stream than its own, "
                      "and the tensor ends before the work is done")
            .origin(world().Make.base(*Met.Of.Data))
            .because(world().here(),
                     "from here on PyTorch may reuse its memory")
            .advise(
                "call record_stream() on the tensor, with the other stream");
  }
};

} // namespace

CUDA_DEFINE_RULE(TorchStreamNotRecorded)

} // namespace cudalint
