#include "checks/host/Facts.h"

namespace cudalint::host {

using api::Role;

std::optional<Polynomial> Call::bytes() const {
  const Operand *Bytes = (*this)[Role::Bytes], *Count = (*this)[Role::Count];
  if ((!Bytes && !Count) || (Bytes && !Bytes->Is.isNumber()) ||
      (Count && !Count->Is.isNumber()))
    return std::nullopt;
  return (Bytes ? Bytes->Is.amount() : int64_t{Is.ElementSize}) *
         (Count ? Count->Is.amount() : 1);
}

std::optional<Polynomial> Call::extentOf(Role End) const {
  if (!(*this)[Role::Width])
    return bytes();
  const Value Width = valueOf(Role::Width), Height = valueOf(Role::Height),
              Pitch = valueOf(End == Role::Source ? Role::SourcePitch
                                                  : Role::DestinationPitch);
  if (!Width.isNumber() || !Height.isNumber() || !Pitch.isNumber())
    return std::nullopt;
  return Pitch.amount() * (Height.amount() - 1) +
         Width.amount() * int64_t{Is.ElementSize};
}

Span Call::spanOf(const Operand &Buffer) const {
  const Operand *Count =
      std::find_if(&Buffer, Operands.end(),
                   [](const Operand &Each) { return Each.As == Role::Count; });
  Span Bytes{Buffer.Is.amount()};
  if (Count != Operands.end() && Count->Is.isNumber() &&
      Buffer.Is->Pointee.size() > 0)
    Bytes.Size = Count->Is.amount() * Buffer.Is->Pointee.size();
  Bytes.Whole = Bytes.Begin.isZero() && Bytes.Size &&
                Buffer.Is.target()->size() &&
                Bytes.Size == Buffer.Is.target()->size();
  return Bytes;
}

Span Access::span() const {
  const Polynomial Offset = Address.amount();
  if (By != Agent::Kernel) {
    // Rows may interleave with those of another copy, so count only the first.
    const bool Rows = Through && (*Through)[Role::Width];
    return {Offset, Rows ? std::nullopt : Size,
            By == Agent::Runtime ||
                (!Rows && Offset.isZero() && Size == Address.target()->size())};
  }
  if (!Offset.has(OnCoordinates | OnIteration | Lost))
    return {Offset, Size};
  // The first thread's first element stands for all, if it can be told.
  const auto IsCoordinate = [](const Term *Atom) {
    return Atom->Kind == Op::Thread || Atom->Kind == Op::Block;
  };
  const bool HasFirst =
      !Offset.has(Lost) &&
      llvm::all_of(Offset.terms(), [&](const auto &Product) {
        return llvm::all_of(Product.Atoms, [&](const Term *Atom) {
          return IsCoordinate(Atom) || !Atom->has(OnCoordinates);
        });
      });
  return {HasFirst ? Offset.without(OnCoordinates | OnIteration) : Offset, Size,
          false,
          HasFirst && Size &&
              llvm::any_of(Offset.terms(), [&](const auto &Product) {
                return Product.Atoms.size() == 1 &&
                       IsCoordinate(Product.Atoms[0]) &&
                       *Size == Product.Factor;
              })};
}

} // namespace cudalint::host
