#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

class SizeScaledTwice : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Called, const Operand &Bytes) override {
    if (Bytes.Is->SizeofPower > 1)
      flag(Bytes.Written, formatv("{0} is multiplied by a sizeof twice",
                                  quoted(Bytes.Written)))
          .blame(Bytes.Is->Origin)
          .from(Bytes.Is->Measure->At, "one of them is here")
          .advise("multiply by sizeof(" + Bytes.Is->Measure->Spelling +
                  ") only once");
  }

  void onDisplacement(const host::Displacement &Moved) override {
    const Space In = spaceOf(Moved.Base);
    const Value &Index = Moved.Index;
    if ((In == Space::Device || In == Space::Managed || In == Space::Pinned) &&
        Moved.Element.size() > 1 && Index->SizeofPower > 0 &&
        !Index.amount().has(OnPitch) && !(Index.amount().isZero()) &&
        Index.amount().exactlyOver(Moved.Element.size()) &&
        Index->Measure->Measured.element() == Moved.Element.element())
      flag(Moved.At, formatv("an offset in bytes is added to a pointer to "
                             "'{0}', which scales it again",
                             Moved.Element.name()))
          .from(Index->Measure->At, "it is scaled here first")
          .advise("add the number of elements, without sizeof(" +
                  Index->Measure->Spelling + ")");
  }
};

} // namespace

CUDA_DEFINE_RULE(SizeScaledTwice)

} // namespace cudalint
