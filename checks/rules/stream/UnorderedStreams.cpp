#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UnorderedStreams : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host || Use.By == Agent::Runtime ||
        !Use.Address.Target || Use.Coordinated || !Use.Certain)
      return;
    for (const Operation *Earlier : memory().pendingOn(*Use.Address.Target)) {
      // One kernel on several streams, over one buffer, is a load test.
      const bool SameKernel = Use.Under && Earlier->Kernel == Use.Under->Kernel;
      if (Earlier->Writes == Use.Writes || Earlier->By == Agent::Runtime ||
          Earlier->As == Role::ScalarIn || Earlier->Coordinated || SameKernel ||
          Earlier->precedes(Use.Stream) || !Earlier->Bytes.overlaps(Use.span()))
        continue;
      flag(Use, formatv("{0} is {1} on a stream that does not wait for the one "
                        "that {2} it",
                        quoted(Use), Use.Writes ? "written" : "read",
                        Use.Writes ? "reads" : "writes"))
          .because(Earlier->At, Use.Writes ? "the read is queued here"
                                           : "the write is queued here")
          .advise("use one stream for both, or order them with an event");
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(UnorderedStreams)

} // namespace cudalint
