#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

using namespace clang;

namespace cudalint {
namespace {

class GridBlockSwapped : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Made) override {
    if (areSwapped(Made))
      reportLaunch(
          Made, Made.GridWritten,
          llvm::formatv("grid and block are swapped: the number of blocks "
                        "comes first, and the launch fails once it passes {0}",
                        device::MaxBlockSize),
          {at(Made.Block[0].Divided->At,
              "this number of blocks is given as the block's size")});
  }
};

} // namespace

CUDA_DEFINE_RULE(GridBlockSwapped)

} // namespace cudalint
