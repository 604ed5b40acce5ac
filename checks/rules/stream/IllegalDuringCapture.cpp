#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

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
          .advise("capture a stream from cudaStreamCreate, and queue the work "
                  "there");
    if (!Capture || !Given.isCuda() || Given.FromDevice)
      return;
    const bool IsCaptured =
        Capture->includes(Given[Role::Event] && Does != Action::RecordEvent &&
                                  Does != Action::WaitEvent
                              ? host::Queue{host::Queue::Event,
                                            Given.valueOf(Role::Event).target()}
                              : Given.Stream);
    const bool Waits = Does == Action::SyncStream ||
                       Does == Action::SyncEvent || Does == Action::Poll ||
                       returnsToHost(Given);
    const bool Queues = llvm::is_contained(
        {Action::Copy, Action::Fill, Action::Compute, Action::RecordEvent},
        Does);
    const Object *Freed = Given.valueOf(Role::Target).target();
    if (Does == Action::Release && Given[Role::Stream] && IsCaptured && Freed &&
        Freed->resource() == api::Resource::DeviceMemory)
      explain(flag(Given.At, "a captured " + Given.Is.Name +
                                 " can only free what a graph has allocated"),
              "free " + words::argument(Given, Role::Target, "it") +
                  " after the capture has ended");
    else if (Does == Action::SyncDevice || (Waits && IsCaptured) ||
             (Capture->Strict &&
              (Given.Is.UnsafeDuringCapture || Does == Action::SyncStream ||
               Does == Action::SyncEvent)))
      explain(flag(Given.At, Given.Is.Name + " is not allowed while " +
                                 captured() + " is captured"),
              returnsToHost(Given)
                  ? "switch the handle to device pointer mode, or call " +
                        Given.Is.Name + " outside the capture"
                  : "call " + Given.Is.Name +
                        " before the capture begins, or after it has ended");
    else if (Queues)
      checkStream(Given.Stream, Given.At);
  }
  void onLaunch(const Launch &Given) override {
    if (world().Now.Capturing && !Given.FromDevice)
      checkStream(Given.On, Given.At.At);
  }

private:
  /// cuSPARSE captures the copy of such a result, but cuBLAS waits for it.
  bool returnsToHost(const Call &Given) const {
    return Given.Is.From == api::Library::Cublas && Given[Role::ScalarOut] &&
           world()
               .slot(Given.valueOf(Role::Handle), host::PointerModeSlot)
               .isNull();
  }
  void checkStream(const host::Queue &Used, Location At) {
    if (Used.Is == host::Queue::Legacy &&
        Used.mayShareDevice(world().Now.Capturing->Stream) &&
        world().Now.Capturing->Stream.waitsForLegacy())
      explain(flag(At, "the legacy default stream is used while " + captured() +
                           ", which waits for it, is captured"),
              "queue this on " + captured() + ", or do it outside the capture");
  }
  std::string captured() const {
    const host::Capture &Open = *world().Now.Capturing;
    return words::stream(Open.Stream, Open.At.At, "a stream");
  }

  void explain(Report Given, const llvm::Twine &Remedy) {
    Given.because(world().Now.Capturing->At, "the capture begins here")
        .advise(Remedy);
  }
};

} // namespace

CUDA_DEFINE_RULE(IllegalDuringCapture)

} // namespace cudalint
