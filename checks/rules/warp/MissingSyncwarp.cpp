#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MissingSyncwarp : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onConflict(const device::Conflict &Fact) override {
    if (Fact.Needs != device::Conflict::WarpBarrier)
      return;
    Finding &Found = reportAt(
        Fact,
        llvm::formatv("{0}, which {1} {2}, and the lanes of a warp need "
                      "not run in lockstep",
                      action(Fact.Where), Fact.Other.Thread, Fact.Other.Verb),
        otherSide(Fact));
    Found.advise("put __syncwarp() " + words::between(Fact));
    fixBetween(Found, Fact.Other, Fact.Where);
  }
};

} // namespace

CUDA_DEFINE_RULE(MissingSyncwarp)

} // namespace cudalint
