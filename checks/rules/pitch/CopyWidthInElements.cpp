#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class CopyWidthInElements : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Operand *Width =
        Use.By == Agent::Transfer ? (*Use.Through)[Role::Width] : nullptr;
    const int64_t Element = elementSize(Use.Address);
    if (!Width || !Width->Is.isNumber() || Element <= 1 ||
        Use.Through->Is.ElementSize > 1 || !Use.Address.Target)
      return;
    const Object &Rows = *Use.Address.Target;
    const Integer &Given = Width->Is.Amount;
    if (Rows.Pitch && !Rows.SizeIsTyped && Rows.Width * Element == Given) {
      flag(Rows.Made,
           "the width of this allocation counts elements, but bytes are wanted")
          .because(memory().here(Width->Written->getBeginLoc()),
                   "rows are copied with their width in bytes here")
          .advise("multiply the width by the size of an element");
      return;
    }
    const Value Pitch = Use.Through->valueOf(Use.Writes ? Role::DestinationPitch
                                                        : Role::SourcePitch);
    const bool FillsRow = Rows.Pitch
                              ? Rows.Width == Given * Element
                              : Pitch.Sizeof && Pitch.Amount == Given * Element;
    if (!Width->Is.Sizeof && !(Given == Element) &&
        (FillsRow || Width->Is.CountOf))
      flag(Width->Written,
           formatv("the width {0} counts elements, but {1} wants bytes",
                   quoted(Width->Written), Use.Through->Is.Name))
          .origin(Use.Address)
          .advise("multiply the width by the size of an element");
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyWidthInElements)

} // namespace cudalint
