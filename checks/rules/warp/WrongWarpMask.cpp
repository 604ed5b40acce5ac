#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class WrongWarpMask : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onMaskFault(const device::MaskFault &Fact) override {
    const std::string Mask = llvm::formatv("{0:x8}", Fact.Mask);
    const Note Why =
        at(Fact.Absent.At, Fact.Absent.Thread + " goes the other way here");
    switch (Fact.Kind) {
    case device::MaskFault::OmitsCaller:
      reportAt(Fact,
               llvm::formatv("{0} calls this as lane {1}, which the mask {2} "
                             "leaves out; every caller must be in the mask",
                             Fact.Where.Thread, Fact.Lane, Mask));
      return;
    case device::MaskFault::NamesAbsentLane:
      if (Fact.IsImplied)
        reportAt(Fact,
                 llvm::formatv(
                     "{0} gets here without lane {1}, but this is an operation "
                     "of the whole warp; make the branch the same in all lanes",
                     Fact.Where.Thread, Fact.Lane),
                 {Why});
      else
        reportAt(
            Fact,
            llvm::formatv("the mask {0} of {1} names lane {2}, which does "
                          "not get here; bring the whole warp here, or take "
                          "the mask from __ballot_sync before the branch",
                          Mask, Fact.Where.Thread, Fact.Lane),
            {Why});
      return;
    case device::MaskFault::ReadsMissingLane:
      reportAt(
          Fact,
          llvm::formatv(
              "{0} uses the value of lane {1}, which {2}, so the value is "
              "undefined; let all lanes take part with a neutral value",
              Fact.Where.Thread, Fact.Lane,
              Fact.Absent.At ? "does not get here" : "the block does not have"),
          {Why});
      return;
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongWarpMask)

} // namespace cudalint
