#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class LibraryBufferTooSmall : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const auto At = [&](unsigned Position) {
      return Called.Operands[Position].Is;
    };
    for (const api::LeadingDimension &Each : Called.Is.LeadingDimensions) {
      const std::optional<int64_t> Selector =
          Each.Selector ? At(*Each.Selector).constant() : 0;
      if (Selector && Each.Columns && (!*Selector || Each.ColumnsOtherwise))
        checkStrided(Called, Each.Position,
                     At(*Selector ? Each.RowsOtherwise : Each.Rows),
                     At(*Selector ? *Each.ColumnsOtherwise : *Each.Columns));
    }
    for (const api::Increment &Each : Called.Is.Increments)
      checkStrided(Called, Each.Position, world().Make.constant(1),
                   At(Each.Length));
    if (Called.Is.From == api::Library::Cufft &&
        Called.Is.Does == Action::Compute)
      checkTransform(Called);
  }

private:
  /// The buffer comes just before its stride.
  void checkStrided(const Call &Called, unsigned Position, const Value &Rows,
                    const Value &Columns) {
    const Value Stride = Called.Operands[Position].Is;
    if (Position > 0 && Stride.isNumber() && Rows.isNumber() &&
        Columns.isNumber())
      check(Called, Called.Operands[Position - 1],
            Stride.amount() * (Columns.amount() - 1) + Rows.amount(), {},
            "the dimensions and the stride " +
                quoted(Called.Operands[Position].Written));
  }

  void checkTransform(const Call &Called) {
    const Operand *In = Called[Role::OperandIn],
                  *Out = Called[Role::OperandOut];
    const bool HasReal =
        In->Type.pointee().isFloat() || Out->Type.pointee().isFloat();
    for (const Operand *Each : {In, Out})
      if (const Value Count = world().slot(
              Called.valueOf(Role::Handle),
              HasReal && !Each->Type.pointee().isFloat() ? host::BinsSlot
                                                         : host::PointsSlot);
          Count.isNumber() && !Count->Chosen)
        check(Called, *Each, Count.amount(), Count->Origin,
              "the plan's sizes and batch");
  }

  /// Data that is not known may keep the call from the last part of a buffer.
  bool isChosenByData() const {
    for (const Path *Link = world().Now.Taken; Link; Link = Link->Parent)
      if (Link->Why == Path::Branch && Link->Condition->has(Lost | OnUnseen))
        return true;
    return false;
  }

  void check(const Call &Called, const Operand &Buffer,
             const Polynomial &Elements, const Place &Planned,
             const llvm::Twine &Extents) {
    const Object *In = Buffer.Is.target();
    const int64_t Element = Buffer.Type.pointee().size();
    if (!In || !In->size() || Element <= 1 ||
        (!Buffer.Is.amount().isZero() && isChosenByData()) ||
        !exceeds(Buffer.Is.amount() + Elements * Element, In->size()))
      return;
    flag(
        Buffer.Written,
        formatv("{0} runs past the end of {1}{2}", Called.Is.Name,
                quoted(Buffer.Written),
                words::excess(Buffer.As == Role::OperandOut, Elements * Element,
                              Polynomial(In->size()) - Buffer.Is.amount(),
                              Buffer.Type.pointee())))
        .because(Planned, "the plan is made here")
        .blameAllocation(Buffer.Is)
        .origin(Buffer.Is)
        .advise("check " + Extents + " against the size of " +
                quoted(Buffer.Written));
  }
};

} // namespace

CUDA_DEFINE_RULE(LibraryBufferTooSmall)

} // namespace cudalint
