#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class IllegalDuringCapture : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Given) override {
    const std::optional<host::Capture> &Capture = world().Now.Capturing;
    const Action Does = Given.Is.Does;
    if (Does == Action::BeginCapture && Given.Stream.Is == host::Queue::Legacy)
      flag(Given.At, "the legacy default stream cannot be captured")
          .advise("capture a stream of your own");
    if (!Capture || !Given.isCuda() || Given.FromDevice)
      return;
    const bool Waits = (Does == Action::SyncStream || Does == Action::Poll) &&
                       Given[Role::Stream];
    const bool IsCaptured =
        Given.Stream == Capture->Stream &&
        (Given.Stream.Of || Given.Stream.Is != host::Queue::Unknown);
    const bool Queues =
        Does == Action::Copy || Does == Action::Fill || Does == Action::Compute;
    if (Does == Action::SyncDevice || (Waits && IsCaptured) ||
        (Capture->Strict &&
         (Given.Is.UnsafeDuringCapture || Does == Action::SyncStream ||
          Does == Action::SyncEvent)))
      explain(flag(Given.At, Given.Is.Name +
                                 " is not allowed while a stream is captured"));
    else if (Queues)
      checkStream(Given.Stream, Given.At);
  }
  void onLaunch(const Launch &Given) override {
    if (world().Now.Capturing && !Given.FromDevice)
      checkStream(Given.On, Given.At.At);
  }

private:
  void checkStream(const host::Queue &Used, Location At) {
    if (Used.Is == host::Queue::Legacy &&
        world().Now.Capturing->Stream.waitsForLegacy())
      explain(flag(At, "the legacy default stream is used while a stream that "
                       "waits for it is captured"));
  }
  void explain(Report Given) {
    Given.because(world().Now.Capturing->At, "the capture begins here")
        .advise(
            "do this outside the capture, or queue it on the captured stream");
  }
};

} // namespace

CUDA_DEFINE_RULE(IllegalDuringCapture)

} // namespace cudalint
