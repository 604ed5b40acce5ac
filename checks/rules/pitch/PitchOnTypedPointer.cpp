#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class PitchOnTypedPointer : public HostRule {
public:
  using HostRule::HostRule;

  void onDisplacement(const host::Displacement &Moved) override {
    if (Moved.ElementSize <= 1 || !Moved.Base.Target ||
        !Moved.Base.Target->Pitch)
      return;
    const Atom *Pitch = Moved.Base.Target->Pitch->atom();
    const bool AddsBytes = llvm::any_of(
        Moved.Index.Amount.terms(), [&](const Integer::Term &Term) {
          return llvm::any_of(Term.Atoms, [&](const auto &Part) {
            return Part->Id == Pitch->Id;
          });
        });
    if (AddsBytes)
      flag(Moved.Written,
           formatv(
               "the pitch is in bytes, but it is added to a pointer to '{0}'",
               Moved.Element.getUnqualifiedType().getAsString(
                   ast().getPrintingPolicy())))
          .origin(Moved.Base)
          .advise("add it to a char pointer and cast back");
  }
};

} // namespace

CUDA_DEFINE_RULE(PitchOnTypedPointer)

} // namespace cudalint
