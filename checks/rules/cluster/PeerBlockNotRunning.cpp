#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class PeerBlockNotRunning : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onAbsentPeer(const device::AbsentPeer &Fact) override {
    reportAt(Fact,
             llvm::formatv("{0} in block {1} of its cluster, which may {2}",
                           action(Fact.Where), Fact.Peer,
                           Fact.IsEarly ? "not have started" : "have exited"))
        .advise(Fact.IsEarly ? "synchronise the cluster before this access"
                             : "synchronise the cluster after this access, "
                               "before any block returns");
  }
};

} // namespace

CUDA_DEFINE_RULE(PeerBlockNotRunning)

} // namespace cudalint
