#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class MissingBarrier : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onConflict(const device::Conflict &Fact) override {
    if (Fact.Needs == device::Conflict::BlockBarrier)
      reportAt(Fact,
               llvm::formatv("{0}, which {1} {2}, and no barrier lies between; "
                             "add __syncthreads()",
                             action(Fact.Where), Fact.Other.Thread,
                             Fact.Other.Verb),
               otherSide(Fact));
  }
};

} // namespace

CUDA_DEFINE_RULE(MissingBarrier)

} // namespace cudalint
