#include "checks/rules/Words.h"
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
        flag(Use->At,
             formatv("{0} uses a tensor on {1}, which is not the tensor's own, "
                     "and the tensor is destroyed before that is done",
                     words::worker(*Use),
                     words::stream(Use->Stream, Use->At.At, "a stream")))
            .origin(world().Make.base(*Met.Of.Data))
            .because(world().here(),
                     "from here on PyTorch may reuse its memory")
            .advise("call record_stream() on the tensor, with " +
                    words::stream(Use->Stream, Use->At.At,
                                  "the stream of this work"));
  }
};

} // namespace

CUDA_DEFINE_RULE(TorchStreamNotRecorded)

} // namespace cudalint
