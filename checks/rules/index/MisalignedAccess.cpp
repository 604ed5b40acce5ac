#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MisalignedAccess : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onMisalignment(const device::Misalignment &Fact) override {
    if (!Fact.OfTile.empty())
      reportAt(
          Fact,
          llvm::formatv("{0} needs each row or column of its tile to begin at "
                        "a multiple of {1} bytes, but one is off by {2}",
                        Fact.OfTile, Fact.Alignment, Fact.Remainder),
          Fact.History)
          .advise(llvm::formatv("make the tile's start and its leading "
                                "dimension multiples of {0} bytes",
                                Fact.Alignment));
    else
      reportAt(
          Fact,
          llvm::formatv(
              "{0} must be aligned to {1} bytes, but in {2} it is off by {3}",
              words::quote(words::expressionAt(Fact.Where.At), "this access"),
              Fact.Alignment, Fact.Where.Thread, Fact.Remainder),
          Fact.History)
          .advise(llvm::formatv("pad the offset to a multiple of {0} bytes, or "
                                "use a narrower type",
                                Fact.Alignment));
  }
};

} // namespace

CUDA_DEFINE_RULE(MisalignedAccess)

} // namespace cudalint
