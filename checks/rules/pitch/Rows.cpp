#include "checks/rules/pitch/Rows.h"

namespace cudalint {

// Rows whose width is a multiple of this get no padding on any current GPU.
static constexpr int64_t PitchAlignment = 512;

const Object *paddedRows(const Value &Pointer, const host::World &Now) {
  const Object *Rows = Pointer.target();
  if (!Rows || !Rows->Pitch || Rows->Height->is(1) ||
      Polynomial(Rows->Width).exactlyOver(PitchAlignment) ||
      Now.isZero(Polynomial(Rows->Pitch) - Rows->Width) == true)
    return nullptr;
  return Rows;
}

const Operand *pitchOf(const Access &Use) {
  return (
      *Use.Through)[Use.Writes ? Role::DestinationPitch : Role::SourcePitch];
}

bool hasWrongPitch(const Access &Use, const host::World &Now) {
  const Operand *Pitch = pitchOf(Use);
  const Object *Target = Use.Address.target();
  if (!Pitch || !Pitch->Is.isNumber() || !Target ||
      Use.Through->valueOf(Role::Height).constant() == 1)
    return false;
  const Polynomial Given = Pitch->Is.amount();
  if (!Target->Pitch) {
    // Another buffer's pitch fits only one that was sized with it.
    const Object *Other = paddedRows(
        Use.Through->valueOf(Use.Writes ? Role::Source : Role::Destination),
        Now);
    if (!Other || !(Given == Other->Pitch) || !Target->size())
      return false;
    const Polynomial Size = Target->size(), Height = Other->Height;
    return !Size.has(OnPitch | Lost) &&
           !(Size.constant() && Height.constant() &&
             Size.offset() >= Height.offset() * PitchAlignment &&
             !(Size == Height * Other->Width));
  }
  if (!paddedRows(Use.Address, Now) || Given.has(Lost))
    return false;
  const Polynomial Width = Target->Width;
  const Term *Only = Given.atom();
  if (Only && Given.has(OnPitch))
    for (const Object &Other : Now.objects())
      if (Other.Pitch && Given == Other.Pitch && Other.Width->isConstant() &&
          Width.constant())
        return (Other.Width->Bounds.Low - 1) / PitchAlignment !=
               (Width.offset() - 1) / PitchAlignment;
  while (Only && Only->Kind == Op::Wrap)
    Only = Only->left();
  if (Only && Only->Kind == Op::Div)
    return Polynomial(Only->left()) == Target->Pitch;
  const std::optional<Polynomial> PerElement = Width.exactlyOver(Given);
  return !Given.has(OnPitch) && PerElement && PerElement->constant();
}

bool isSinglePointer(const Value &Address) {
  return Address.target() && Address->Pointee.isPointer() &&
         (Address->High - Address->Low == PointerSize ||
          (Address.target()->Is == Object::Variable &&
           Address.target()->Named.Type.isPointer()));
}

bool isRowTableTakenForRows(const Access &Use) {
  const TypeRef Held = Use.Address->Pointee;
  const TypeRef Other =
      Use.Through->valueOf(Use.Writes ? Role::Source : Role::Destination)
          ->Pointee;
  if (!Held || !Other || isSinglePointer(Use.Address))
    return false;
  const api::Class Row = api::classOf(Held);
  if ((Row.Is == api::Class::Vector ? Row.Element : Held.pointee()).element() !=
      Other)
    return false;
  // Raw storage may be meant to hold the pointers themselves.
  const Sizeof *Measure =
      Use.Through
          ->valueOf((*Use.Through)[Role::Width] ? Role::Width : Role::Bytes)
          ->Measure;
  return Measure ? Measure->Measured.element() == Other : !Other.isChar();
}

} // namespace cudalint
