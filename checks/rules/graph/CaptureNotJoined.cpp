#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class CaptureNotJoined : public HostRule {
public:
  using HostRule::HostRule;

  void onUnordered(const host::Unordered &Pair) override {
    if (Pair.Later)
      return;
    const std::string Fork =
                          words::stream(Pair.Earlier.Stream, Pair.Earlier.At.At,
                                        "a forked stream"),
                      Captured = words::quote(
                          words::argumentAt(world().At, Role::Stream),
                          "the captured stream");
    flag(world().At, "the capture ends before " + Fork + " has joined it")
        .because(Pair.Earlier.At, "the captured stream does not wait for this")
        .advise("record an event at the end of " + Fork + ", and make " +
                Captured + " wait for it before the event is recorded again");
  }
};

} // namespace

CUDA_DEFINE_RULE(CaptureNotJoined)

} // namespace cudalint
