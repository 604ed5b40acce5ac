#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchStreamNotAwaited : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onAccess(const Access &Use) override {
    const TensorStorage *Used = storageOf(Use);
    if (!Used || !Use.Certain)
      return;
    for (const Operation *Earlier : world().pendingOn(*Used->Data))
      if (Earlier->By == Agent::Runtime && !Earlier->precedes(Use.Stream))
        flag(Use, quoted(Use) + " is used on a stream that does not wait for "
                                "PyTorch's current stream")
            .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
            .from(Earlier->At,
                  Used->Argument.At == Earlier->At.At
                      ? "the caller may still be computing it"
                      : "PyTorch only queues the work that fills it")
            .advise("record an event on the current stream, and block the "
                    "other on it");
  }

  void onTensor(const TensorEvent &Met) override {
    if (Met.Is == TensorEvent::Pointer || Met.Is == TensorEvent::Freed)
      return;
    const bool Returns = Met.Is == TensorEvent::Returned;
    for (const Operation *Earlier : world().pendingOn(*Met.Of.Data))
      if (Earlier->Writes && !Earlier->precedes(Met.Current) &&
          (!Returns || isForgotten(Earlier->Stream))) {
        Report Explained =
            Returns ? flag(Earlier->At, "the operator returns before PyTorch's "
                                        "current stream waits for this work")
                    : flag(Met.Written,
                           "PyTorch uses " + quoted(Met.Written) +
                               " while another stream may be writing it");
        if (!Returns)
          Explained.because(Earlier->At, "the write is queued here");
        Explained.advise("record an event after the write, and block the "
                         "current stream on it");
      }
  }

private:
  /// While something holds the stream, a later call may wait for it.
  bool isForgotten(const host::Queue &Stream) const {
    return Stream.Of && Stream.Of->Fresh &&
           !world().storage(*Stream.Of).Escaped &&
           !world().isPointedTo(*Stream.Of);
  }
};

} // namespace

CUDA_DEFINE_RULE(TorchStreamNotAwaited)

} // namespace cudalint
