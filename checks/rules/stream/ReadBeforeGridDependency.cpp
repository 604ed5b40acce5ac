#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class ReadBeforeGridDependency : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (!Use.MayOverlap || Use.Writes || Use.Coordinated || !Use.Certain ||
        !Use.Address.target())
      return;
    for (const Operation *Earlier : world().pendingOn(*Use.Address.target()))
      if (Earlier->Writes && Earlier->By == Agent::Kernel &&
          Earlier->Stream == Use.Stream && Earlier->IsLatest &&
          Earlier->Bytes.overlaps(Use.span()))
        flag(Use.Written, quoted(Use.Written) +
                              " is read before the kernel waits for " +
                              words::worker(*Earlier) + ", which writes it")
            .blame(Use.Under->At)
            .because(Use.Under->At, "launched here, so that it may start early")
            .because(Earlier->At, "the kernel that writes it is launched here")
            .advise("call cudaGridDependencySynchronize() before this read");
  }
};

} // namespace

CUDA_DEFINE_RULE(ReadBeforeGridDependency)

} // namespace cudalint
