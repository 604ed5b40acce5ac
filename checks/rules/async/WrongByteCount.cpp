#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongByteCount : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onBarrierFault(const device::BarrierFault &Fact) override {
    if (Fact.Kind == device::BarrierFault::Bytes)
      reportAt(Fact,
               llvm::formatv("{0} expects {1} bytes, but its copies bring {2}, "
                             "so the wait ends {3}; expect the bytes of all "
                             "copies of the phase",
                             Fact.Barrier, Fact.Expected, Fact.Actual,
                             Fact.Expected < Fact.Actual ? "too early or never"
                                                         : "never"),
               trail(Fact.Other, "the bytes are announced here"));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongByteCount)

} // namespace cudalint
