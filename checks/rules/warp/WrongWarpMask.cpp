#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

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
                             "leaves out",
                             Fact.Where.Thread, Fact.Lane, Mask))
          .advise(llvm::formatv(
              "add lane {0} to the mask, or keep it from this call",
              Fact.Lane));
      return;
    case device::MaskFault::NamesAbsentLane:
      if (Fact.IsImplied)
        reportAt(Fact,
                 llvm::formatv(
                     "{0} gets here without lane {1}, but this is an operation "
                     "of the whole warp",
                     Fact.Where.Thread, Fact.Lane),
                 {Why})
            .advise("make " + branch(Fact) +
                    " the same in all lanes of a warp");
      else
        reportAt(Fact,
                 llvm::formatv("the mask {0} of {1} names lane {2}, which does "
                               "not get here",
                               Mask, Fact.Where.Thread, Fact.Lane),
                 {Why})
            .advise("bring the whole warp here, or take the mask from "
                    "__ballot_sync on " +
                    branch(Fact) + " before the branch");
      return;
    case device::MaskFault::ReadsMissingLane:
      reportAt(
          Fact,
          llvm::formatv(
              "{0} uses the value of lane {1}, which {2}, so the value is "
              "undefined",
              Fact.Where.Thread, Fact.Lane,
              Fact.Absent.At ? "does not get here" : "the block does not have"),
          {Why})
          .advise(Fact.Absent.At ? "let all lanes take part, with a neutral "
                                   "value in those without data"
                                 : "launch whole warps, or ignore the values "
                                   "of lanes past the end of the block");
      return;
    }
  }

private:
  static std::string branch(const device::MaskFault &Fact) {
    return words::quote(words::expressionAt(Fact.Absent.At), "the condition");
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongWarpMask)

} // namespace cudalint
