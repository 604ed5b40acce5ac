#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/launch/Extents.h"

namespace cudalint {
namespace {

class BlockTooLarge : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Launched) override {
    if (areSwapped(Launched))
      return;
    const uint64_t Threads = leastCount(Launched.Block);
    const uint32_t Bound = Launched.Kernel ? Launched.Kernel->MaxThreads : 0;
    Notes Origins;
    for (const auto [Axis, Extent] : llvm::enumerate(Launched.Block))
      if (Extent.constant() > 1)
        Origins.push_back({Extent->Origin.At,
                           llvm::formatv("its {0} extent, {1}, comes from here",
                                         "xyz"[Axis], *Extent.constant())});

    std::string Excess, Along;
    int64_t Most = Bound ? Bound : MaxBlockSize;
    if (Threads > MaxBlockSize) {
      Excess = llvm::formatv("has {0} threads, but at most {1} are allowed",
                             Threads, MaxBlockSize);
    } else if (const auto Axis = axisPast(Launched.Block, MaxBlock)) {
      Excess = llvm::formatv(
          "has {0} threads along {1}, but at most {2} are allowed",
          *Launched.Block[*Axis].constant(), "xyz"[*Axis], MaxBlock[*Axis]);
      Most = MaxBlock[*Axis];
      Along = std::string(" along ") + "xyz"[*Axis];
    } else if (Bound && Threads > Bound) {
      Excess = llvm::formatv(
          "has {0} threads, but the kernel's __launch_bounds__ allow {1}",
          Threads, Bound);
      Origins.push_back({{Launched.Kernel.In, Launched.Kernel->Is.Span},
                         "the kernel is declared here"});
    } else {
      return checkInputs(Launched, Most);
    }
    reportLaunch(Launched, Launched.BlockWritten,
                 "the block " + Excess + ", so the launch fails", Origins)
        .advise(remedy(Launched, Most, Along));
  }

private:
  static std::string remedy(const host::Launch &Launched, int64_t Most,
                            StringRef Along) {
    return llvm::formatv("limit {0} to {1} threads{2}, and cover the rest with "
                         "more blocks or a loop",
                         words::extents(Launched.BlockWritten, "the block"),
                         Most, Along);
  }

  void checkInputs(const host::Launch &Launched, int64_t Limit) {
    const Term *Threads = Launched.Block[0].Is;
    for (const Value &Each : llvm::drop_begin(Launched.Block))
      Threads = world().Make.multiply(Threads, Each.Is);
    if (const std::optional<Edge> Found = findPast(Launched, Threads, Limit))
      reportEdge(Launched, Launched.BlockWritten, *Found,
                 llvm::formatv("the block has {0} threads, but at most {1} are "
                               "allowed, so the launch fails",
                               Found->Amount, Limit))
          .advise(remedy(Launched, Limit, ""));
  }
};

} // namespace

CUDA_DEFINE_RULE(BlockTooLarge)

} // namespace cudalint
