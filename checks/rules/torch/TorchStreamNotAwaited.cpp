#include "checks/rules/Words.h"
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
        flag(Use, quoted(Use) + " is used on " +
                      words::stream(Use.Stream, words::placeOf(Use),
                                    "another stream") +
                      ", which does not wait for PyTorch's current stream")
            .blame({lastQueuedWith(*Earlier), creationOf(Use.Stream)})
            .from(Earlier->At,
                  Used->Argument.At == Earlier->At.At
                      ? "the caller may still be computing it"
                      : "PyTorch only queues the work that fills it")
            .advise(
                "record an event on the current stream, and make " +
                words::stream(Use.Stream, words::placeOf(Use), "the other") +
                " wait for it");
  }

  void onTensor(const TensorEvent &Met) override {
    if (Met.Is == TensorEvent::Pointer || Met.Is == TensorEvent::Freed)
      return;
    const bool Returns = Met.Is == TensorEvent::Returned;
    for (const Operation *Earlier : world().pendingOn(*Met.Of.Data))
      if (Earlier->Writes && !Earlier->precedes(Met.Current) &&
          (!Returns || isForgotten(Earlier->Stream))) {
        const std::string Side =
            words::stream(Earlier->Stream, Earlier->At.At, "another stream");
        Report Explained =
            Returns
                ? flag(Earlier->At, "the operator returns before PyTorch's "
                                    "current stream waits for this work on " +
                                        Side)
                : flag(Met.Written, "PyTorch uses " + quoted(Met.Written) +
                                        " while " + Side +
                                        " may be writing it");
        if (!Returns)
          Explained.because(Earlier->At, "the write is queued here");
        Explained.advise(
            "record an event on " + Side +
            " after the write, and make the current stream wait for it");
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
