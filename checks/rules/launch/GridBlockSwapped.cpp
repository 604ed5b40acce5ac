#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class GridBlockSwapped : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    if (areSwapped(Launched))
      reportLaunch(
          Launched, Launched.GridWritten,
          llvm::formatv("grid and block are swapped: the number of blocks "
                        "comes first, and the launch fails once it passes {0}",
                        MaxBlockSize),
          {at(Launched.Block[0]->Divided->At,
              "this number of blocks is given as the block's size")});
  }
};

} // namespace

CUDA_DEFINE_RULE(GridBlockSwapped)

} // namespace cudalint
