#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class GridBlockSwapped : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    if (!areSwapped(Launched))
      return;
    const std::string Blocks =
        words::extents(Launched.BlockWritten, "the number of blocks");
    reportLaunch(Launched, Launched.GridWritten,
                 llvm::formatv("grid and block are swapped, so the launch "
                               "fails once {0} passes {1}",
                               Blocks, MaxBlockSize),
                 {at(Launched.Block[0]->Divided->At,
                     "this number of blocks is given as the block's size")})
        .advise(llvm::formatv(
            "put {0} first, and {1} second", Blocks,
            words::extents(Launched.GridWritten,
                           llvm::Twine(*Launched.Grid[0].constant()))));
  }
};

} // namespace

CUDA_DEFINE_RULE(GridBlockSwapped)

} // namespace cudalint
