#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UnorderedStreams : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || Use.By == Agent::Runtime ||
        !Use.Address.target() || !Use.Certain)
      return;
    for (const Operation *Earlier : world().pendingOn(*Use.Address.target())) {
      // One kernel on several streams, over one buffer, is a load test.
      const bool SameKernel =
          Use.Under && Earlier->Kernel == Use.Under->Kernel.Is;
      // Two kernels may share out a buffer, or meet in it through atomics.
      const bool Conflicts = Earlier->By == Use.By
                                 ? Earlier->Writes != Use.Writes &&
                                       !Earlier->Coordinated && !Use.Coordinated
                                 : (Earlier->Writes || Use.Writes) &&
                                       !Earlier->Coordinated &&
                                       (!Use.Coordinated || Use.Writes);
      if (!Conflicts || Earlier->By == Agent::Runtime ||
          Earlier->As == Role::ScalarIn || SameKernel ||
          Earlier->precedes(Use.Stream) || !Earlier->Bytes.overlaps(Use.span()))
        continue;
      flag(Use, formatv("{0} is {1} on a stream that does not wait for the one "
                        "that {2} it",
                        quoted(Use), Use.Writes ? "written" : "read",
                        Earlier->Writes ? "writes" : "reads"))
          .because(Earlier->At, Earlier->Writes ? "the write is queued here"
                                                : "the read is queued here")
          .advise("use one stream for both, or order them with an event");
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(UnorderedStreams)

} // namespace cudalint
