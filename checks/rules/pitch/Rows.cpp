#include "checks/rules/pitch/Rows.h"
#include "checks/analysis/host/Containers.h"

using namespace clang;

namespace cudalint {

// Rows whose width is a multiple of this get no padding on any current GPU.
static constexpr int64_t PitchAlignment = 512;

const Object *paddedRows(const Value &Pointer, const host::Memory &Now) {
  const Object *Rows = Pointer.Target;
  if (!Rows || !Rows->Pitch || Rows->Height == 1 ||
      Rows->Width.exactlyOver(PitchAlignment) ||
      Now.Now.Taken.decide(Integer::isZero(*Rows->Pitch - Rows->Width)) == true)
    return nullptr;
  return Rows;
}

const Operand *pitchOf(const Access &Use) {
  return (
      *Use.Through)[Use.Writes ? Role::DestinationPitch : Role::SourcePitch];
}

bool hasWrongPitch(const Access &Use, const host::Memory &Now) {
  const Operand *Pitch = pitchOf(Use);
  const Object *Target = Use.Address.Target;
  if (!Pitch || !Pitch->Is.isNumber() || !Target ||
      Use.Through->valueOf(Role::Height).constant() == 1)
    return false;
  const Integer &Given = Pitch->Is.Amount;
  if (!Target->Pitch) {
    // Another buffer's pitch fits only one that was sized with it.
    const Object *Other = paddedRows(
        Use.Through->valueOf(Use.Writes ? Role::Source : Role::Destination),
        Now);
    return Other && Other->Pitch == Given && Target->size() &&
           !Target->size()->has(Integer::Pitch | Integer::Lost) &&
           !(Target->size()->constant() && Other->Height.constant() &&
             Target->size()->offset() >=
                 Other->Height.offset() * PitchAlignment &&
             !(*Target->size() == Other->Width * Other->Height));
  }
  if (!paddedRows(Use.Address, Now) || Given.has(Integer::Lost))
    return false;
  if (Given.atom() && Given.has(Integer::Pitch))
    for (const Object &Other : Now.objects())
      if (Other.Pitch == Given && Other.Width.constant() &&
          Target->Width.constant())
        return (Other.Width.offset() - 1) / PitchAlignment !=
               (Target->Width.offset() - 1) / PitchAlignment;
  const Atom *Only = Given.atom();
  if (Only && Only->Is == Atom::Quotient)
    return Only->Left == Target->Pitch;
  const std::optional<Integer> PerElement = Target->Width.exactlyOver(Given);
  return !Given.has(Integer::Pitch) && PerElement && PerElement->constant();
}

bool isSinglePointer(const Value &Address) {
  return Address.Target && Address.Pointee &&
         Address.Pointee->isPointerType() &&
         (Address.High - Address.Low == host::PointerSize ||
          (Address.Target->Declaration &&
           Address.Target->Declaration->getType()->isPointerType()));
}

bool isRowTableTakenForRows(const Access &Use) {
  const Type *Held = Use.Address.Pointee;
  const Type *Other =
      Use.Through->valueOf(Use.Writes ? Role::Source : Role::Destination)
          .Pointee;
  if (!Held || !Other || isSinglePointer(Use.Address))
    return false;
  const host::Containers::Class Row =
      host::Containers::classOf(Held->getAsCXXRecordDecl());
  const QualType Element = Row.Is == host::Containers::Class::Vector
                               ? Row.Element
                               : Held->getPointeeType();
  if (Element.isNull() || host::elementOf(Element) != Other)
    return false;
  // Raw storage may be meant to hold the pointers themselves.
  const UnaryExprOrTypeTraitExpr *Sizeof =
      Use.Through
          ->valueOf((*Use.Through)[Role::Width] ? Role::Width : Role::Bytes)
          .Sizeof;
  return Sizeof ? host::elementOf(Sizeof->getTypeOfArgument()) == Other
                : !Other->isCharType();
}

} // namespace cudalint
