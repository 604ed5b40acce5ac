#include "checks/analysis/host/Types.h"
#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

class SizeScaledTwice : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Made, const Operand &Bytes) override {
    if (Bytes.Is.SizeofPower > 1)
      flag(Bytes.Written, formatv("{0} is multiplied by a sizeof twice",
                                  quoted(Bytes.Written)))
          .because({Bytes.Is.Sizeof->getBeginLoc()}, "one of them is here")
          .advise("keep counts and sizes in bytes apart");
  }

  void onDisplacement(const host::Displacement &Moved) override {
    const Space In = Moved.Base.space();
    const Value &Index = Moved.Index;
    if ((In == Space::Device || In == Space::Managed || In == Space::Pinned) &&
        Moved.ElementSize > 1 && Index.SizeofPower > 0 &&
        !Index.Amount.has(Integer::Pitch) && !(Index.Amount == 0) &&
        Index.Amount.exactlyOver(Moved.ElementSize) &&
        host::elementOf(Index.Sizeof->getTypeOfArgument()) ==
            host::elementOf(Moved.Element))
      flag(Moved.Written, "an offset in bytes is added to a typed pointer, "
                          "which scales it again")
          .because({Index.Sizeof->getBeginLoc()}, "it is scaled here first")
          .advise("add the number of elements");
  }
};

} // namespace

CUDA_DEFINE_RULE(SizeScaledTwice)

} // namespace cudalint
