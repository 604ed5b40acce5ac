#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class ReturnBeforeBarrier : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onDivergence(const device::Divergence &Fact) override {
    if (Fact.By == device::Divergence::Return)
      reportAt(
          Fact,
          llvm::formatv(
              "{0} can finish before this barrier, at which {1} waits, and so "
              "skips its share of the block's work",
              Fact.Absent.Thread, Fact.Where.Thread),
          {at(Fact.Absent.At, Fact.Absent.Thread + " leaves here")})
          .advise(
              "let " + Fact.Absent.Thread +
              " reach this barrier: guard its accesses instead of returning");
  }
};

} // namespace

CUDA_DEFINE_RULE(ReturnBeforeBarrier)

} // namespace cudalint
