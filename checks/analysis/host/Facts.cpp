#include "checks/analysis/host/Facts.h"

using cudalint::api::Role;

namespace cudalint::host {

std::optional<Integer> Call::bytes() const {
  const Operand *Bytes = (*this)[Role::Bytes], *Count = (*this)[Role::Count];
  if ((!Bytes && !Count) || (Bytes && !Bytes->Is.isNumber()) ||
      (Count && !Count->Is.isNumber()))
    return std::nullopt;
  return (Bytes ? Bytes->Is.Amount : Integer(Is.ElementSize)) *
         (Count ? Count->Is.Amount : Integer(1));
}

std::optional<Integer> Call::extentOf(Role End) const {
  if (!(*this)[Role::Width])
    return bytes();
  const Value Width = valueOf(Role::Width), Height = valueOf(Role::Height),
              Pitch = valueOf(End == Role::Source ? Role::SourcePitch
                                                  : Role::DestinationPitch);
  if (!Width.isNumber() || !Height.isNumber() || !Pitch.isNumber())
    return std::nullopt;
  return Pitch.Amount * (Height.Amount - 1) + Width.Amount * Is.ElementSize;
}

Span Access::span() const {
  const Integer &Offset = Address.Amount;
  if (By != Agent::Kernel) {
    // Rows may interleave with those of another copy, so count only the first.
    const bool Rows = Through && (*Through)[Role::Width];
    return {Offset, Rows ? std::nullopt : Size,
            By == Agent::Runtime || (!Rows && Offset == 0 && Size &&
                                     Size == Address.Target->size())};
  }
  if (!Offset.has(Integer::Thread | Integer::Iteration | Integer::Lost))
    return {Offset, Size};
  // The first thread's first element stands for all, if it can be told.
  const bool HasFirst = llvm::all_of(Offset.terms(), [](const auto &Term) {
    return llvm::all_of(Term.Atoms, [](const auto &Part) {
      return !(Part->Marks & Integer::Lost) &&
             (Part->Is == Atom::Unknown || !(Part->Marks & Integer::Thread));
    });
  });
  return {
      HasFirst ? Offset.without(Integer::Thread | Integer::Iteration) : Offset,
      Size, false,
      HasFirst && Size && llvm::any_of(Offset.terms(), [&](const auto &Term) {
        return Term.Atoms.size() == 1 &&
               Term.Atoms[0]->Marks == Integer::Thread && *Size == Term.Factor;
      })};
}

} // namespace cudalint::host
