#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongBlockAxis : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onAxisMixup(const device::AxisMixup &Fact) override {
    reportAt(Fact,
             llvm::formatv(
                 "blockIdx.{0} is scaled by blockDim.{1}, which is {2}, but "
                 "threadIdx.{3} takes {4} values, so blocks {5}",
                 Fact.BlockAxis, Fact.ExtentAxis, Fact.Used, Fact.ThreadAxis,
                 Fact.Meant, Fact.Used > Fact.Meant ? "leave gaps" : "overlap"))
        .advise(llvm::formatv("multiply blockIdx.{0} by blockDim.{1}",
                              Fact.BlockAxis, Fact.ThreadAxis));
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongBlockAxis)

} // namespace cudalint
