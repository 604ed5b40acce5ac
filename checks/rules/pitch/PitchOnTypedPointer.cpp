#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class PitchOnTypedPointer : public HostRule {
public:
  using HostRule::HostRule;

  void onDisplacement(const host::Displacement &Moved) override {
    if (Moved.Element.size() <= 1 || !Moved.Base.target() ||
        !Moved.Base.target()->Pitch)
      return;
    const Polynomial Index = Moved.Index.amount();
    const bool AddsBytes =
        llvm::any_of(Index.terms(), [&](const Polynomial::Monomial &Product) {
          return llvm::any_of(Product.Atoms, [&](const Term *Atom) {
            return Atom->Fingerprint == Moved.Base.target()->Pitch->Fingerprint;
          });
        });
    if (AddsBytes)
      flag(Moved.At, formatv("{0} is in bytes, but it is added to a pointer to "
                             "'{1}', which scales it by {2}",
                             words::pitch(*Moved.Base.target()),
                             Moved.Element.name(), Moved.Element.size()))
          .origin(Moved.Base)
          .advise("add it to a char pointer, and cast the sum back to '" +
                  Moved.Element.name() + " *'");
  }
};

} // namespace

CUDA_DEFINE_RULE(PitchOnTypedPointer)

} // namespace cudalint
