#include "checks/analysis/device/LaunchRecord.h"
#include "checks/rules/KernelRule.h"
#include "checks/rules/launch/Extents.h"

using namespace clang;

namespace cudalint {
namespace {

class BlockTooLarge : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Made) override {
    if (areSwapped(Made))
      return;
    const uint64_t Threads = leastCount(Made.Block);
    const std::optional<int64_t> Bound =
        Made.Kernel ? device::launchBound(*Made.Kernel) : std::nullopt;
    Notes Origins;
    for (const auto [Axis, Extent] : llvm::enumerate(Made.Block))
      if (Extent.constant() > 1)
        Origins.push_back({Extent.Origin,
                           llvm::formatv("its {0} extent, {1}, comes from here",
                                         "xyz"[Axis], *Extent.constant())});

    std::string Excess;
    if (Threads > device::MaxBlockSize) {
      Excess = llvm::formatv("has {0} threads, but at most {1} are allowed",
                             Threads, device::MaxBlockSize);
    } else if (const auto Axis = axisPast(Made.Block, device::MaxBlock)) {
      Excess = llvm::formatv(
          "has {0} threads along {1}, but at most {2} are allowed",
          *Made.Block[*Axis].constant(), "xyz"[*Axis], device::MaxBlock[*Axis]);
    } else if (Bound && Threads > uint64_t(*Bound)) {
      Excess = llvm::formatv(
          "has {0} threads, but the kernel's __launch_bounds__ allow {1}",
          Threads, *Bound);
      Origins.push_back(
          {Made.Kernel->getLocation(), "the kernel is declared here"});
    } else {
      return;
    }
    reportLaunch(Made, Made.BlockWritten,
                 "the block " + Excess + ", so the launch fails", Origins);
  }
};

} // namespace

CUDA_DEFINE_RULE(BlockTooLarge)

} // namespace cudalint
