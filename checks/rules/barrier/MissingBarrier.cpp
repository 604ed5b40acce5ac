#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MissingBarrier : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onConflict(const device::Conflict &Fact) override {
    const bool OfCluster = Fact.Needs == device::Conflict::ClusterBarrier;
    if (Fact.Needs != device::Conflict::BlockBarrier && !OfCluster)
      return;
    Finding &Found = reportAt(
        Fact,
        llvm::formatv("{0}, which {1} {2}, and no barrier lies between",
                      action(Fact.Where), Fact.Other.Thread, Fact.Other.Verb),
        otherSide(Fact));
    Found.advise(
        (OfCluster ? "synchronise the cluster " : "put __syncthreads() ") +
        words::between(Fact));
    if (!OfCluster)
      fixBetween(Found, Fact.Other, Fact.Where);
  }
};

} // namespace

CUDA_DEFINE_RULE(MissingBarrier)

} // namespace cudalint
