#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class CaptureNotJoined : public HostRule {
public:
  using HostRule::HostRule;

  void onUnordered(const host::Unordered &Pair) override {
    if (!Pair.Later)
      flag(world().At, "the capture ends before a forked stream has joined it")
          .because(Pair.Earlier.At,
                   "the captured stream does not wait for this")
          .advise("record an event on each fork, and make the captured stream "
                  "wait for it before the next record");
  }
};

} // namespace

CUDA_DEFINE_RULE(CaptureNotJoined)

} // namespace cudalint
