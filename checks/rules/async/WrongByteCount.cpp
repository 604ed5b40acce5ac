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
                             "so the wait {3}",
                             Fact.Barrier, Fact.Expected, Fact.Actual,
                             Fact.Expected < Fact.Actual
                                 ? "ends too early or never"
                                 : "never ends"),
               trail(Fact.Other, "the bytes are announced here"))
          .advise(llvm::formatv(
              "expect {0} bytes, the sum of all copies of the phase",
              Fact.Actual));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongByteCount)

} // namespace cudalint
