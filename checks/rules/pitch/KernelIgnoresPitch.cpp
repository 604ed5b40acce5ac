#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/pitch/Rows.h"

namespace cudalint {
namespace {

class KernelIgnoresPitch : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Object *Rows = paddedRows(Use.Address, world());
    if (Use.By != Agent::Kernel || !Rows)
      return;
    const Polynomial Offset = Use.Address.amount();
    if (Offset.has(OnPitch | Lost))
      return;
    const bool StepsByWidth =
        llvm::any_of(Offset.terms(), [&](const Polynomial::Monomial &Product) {
          return Polynomial(Product).exactlyOver(Rows->Width).has_value();
        });
    if (StepsByWidth)
      flag(
          Use,
          formatv(
              "{0} has padded rows, but {1} steps from row to row by the width",
              quoted(Use), words::worker(Use)))
          .blame(Place{Use.Written})
          .origin(Use.Address)
          .advise("pass " + words::pitch(*Rows) +
                  " from the allocation, and step by that many bytes on a char "
                  "pointer");
  }
};

} // namespace

CUDA_DEFINE_RULE(KernelIgnoresPitch)

} // namespace cudalint
