#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class GridSyncNotCooperative : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onPlainGridSync(const device::PlainGridSync &Fact) override {
    reportAtLaunch(
        Fact, {},
        llvm::formatv("{0} synchronises the whole grid, which aborts it under "
                      "an ordinary launch",
                      quoted(Fact.Kernel)),
        "the grid is synchronised here")
        .advise("launch " + quoted(Fact.Kernel) +
                " with cudaLaunchCooperativeKernel");
  }
};

} // namespace

CUDA_DEFINE_RULE(GridSyncNotCooperative)

} // namespace cudalint
