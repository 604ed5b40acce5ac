#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class PeerBlockNotRunning : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onAbsentPeer(const device::AbsentPeer &Fact) override {
    reportAt(Fact,
             llvm::formatv("{0} in block {1} of its cluster, which may {2}; "
                           "synchronise the cluster {3}",
                           action(Fact.Where), Fact.Peer,
                           Fact.IsEarly ? "not have started" : "have exited",
                           Fact.IsEarly ? "first" : "before any block leaves"));
  }
};

} // namespace

CUDA_DEFINE_RULE(PeerBlockNotRunning)

} // namespace cudalint
