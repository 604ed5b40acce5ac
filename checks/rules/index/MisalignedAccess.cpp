#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class MisalignedAccess : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onMisalignment(const device::Misalignment &Fact) override {
    if (!Fact.OfTile.empty())
      reportAt(
          Fact,
          llvm::formatv("each line of a tile of '{0}' must begin at a multiple "
                        "of {1} bytes, but one is off by {2}; make the start "
                        "and the leading dimension multiples of {1} bytes",
                        Fact.OfTile, Fact.Alignment, Fact.Remainder),
          Fact.History);
    else
      reportAt(
          Fact,
          llvm::formatv("this access must be aligned to {0} bytes, but in "
                        "{1} it is off by {2}; pad the offset to a multiple "
                        "of {0} bytes, or use a narrower type",
                        Fact.Alignment, Fact.Where.Thread, Fact.Remainder),
          Fact.History);
  }
};

} // namespace

CUDA_DEFINE_RULE(MisalignedAccess)

} // namespace cudalint
