#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class IllegalDuringCapture : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const std::optional<host::Capture> &Capture = memory().Now.Capturing;
    const Action Does = Made.Is.Does;
    if (Does == Action::BeginCapture && Made.Stream.Is == host::Lane::Legacy)
      flag(Made.Written, "the legacy default stream cannot be captured")
          .advise("capture a stream of your own");
    if (!Capture || !Made.isCuda() || Made.FromDevice)
      return;
    const bool Waits = (Does == Action::SyncStream || Does == Action::Poll) &&
                       Made[Role::Stream];
    const bool IsCaptured =
        Made.Stream == Capture->Stream &&
        (Made.Stream.Of || Made.Stream.Is != host::Lane::Unknown);
    const bool Queues =
        Does == Action::Copy || Does == Action::Fill || Does == Action::Compute;
    if (Does == Action::SyncDevice || (Waits && IsCaptured) ||
        (Capture->Strict &&
         (Made.Is.UnsafeDuringCapture || Does == Action::SyncStream ||
          Does == Action::SyncEvent)))
      explain(
          flag(Made.Written,
               Made.Is.Name + " is not allowed while a stream is captured"));
    else if (Queues)
      checkStream(Made.Stream, Made.Written);
  }
  void onLaunch(const Launch &Made) override {
    if (memory().Now.Capturing && !Made.FromDevice)
      checkStream(Made.On, Made.Written);
  }

private:
  void checkStream(const host::Lane &Used, const Expr *At) {
    if (Used.Is == host::Lane::Legacy &&
        memory().Now.Capturing->Stream.waitsForLegacy())
      explain(flag(At, "the legacy default stream is used while a stream that "
                       "waits for it is captured"));
  }
  void explain(Report Made) {
    Made.because(memory().Now.Capturing->At, "the capture begins here")
        .advise(
            "do this outside the capture, or queue it on the captured stream");
  }
};

} // namespace

CUDA_DEFINE_RULE(IllegalDuringCapture)

} // namespace cudalint
