#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class CopyWidthInElements : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Operand *Width =
        Use.By == Agent::Transfer ? (*Use.Through)[Role::Width] : nullptr;
    const int64_t Element = Use.Address->Pointee.size();
    if (!Width || !Width->Is.isNumber() || Element <= 1 ||
        Use.Through->Is.ElementSize > 1 || !Use.Address.target())
      return;
    const Object &Rows = *Use.Address.target();
    const Polynomial Given = Width->Is.amount();
    if (Rows.Pitch && !Rows.SizeIsTyped &&
        Polynomial(Rows.Width) * Element == Given) {
      flag(Rows.Created,
           formatv("the width {0} counts elements, but {1} wants bytes",
                   words::quote(words::argumentAt(Rows.Created.At, Role::Width),
                                "of this allocation"),
                   Rows.Allocator->Name))
          .because(here(Width->Written),
                   "rows are copied with their width in bytes here")
          .advise("multiply it by " + words::sizeOf(Use.Address->Pointee));
      return;
    }
    const Value Pitch = Use.Through->valueOf(Use.Writes ? Role::DestinationPitch
                                                        : Role::SourcePitch);
    const bool FillsRow =
        Rows.Pitch ? Polynomial(Rows.Width) == Given * Element
                   : Pitch->Measure && Pitch.amount() == Given * Element;
    if (!Width->Is->Measure && !(Given == Element) &&
        (FillsRow || Width->Is->CountOf))
      flag(Width->Written,
           formatv("the width {0} counts elements, but {1} wants bytes",
                   quoted(Width->Written), Use.Through->Is.Name))
          .origin(Use.Address)
          .advise("multiply it by " + words::sizeOf(Use.Address->Pointee));
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyWidthInElements)

} // namespace cudalint
