#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/pitch/Rows.h"

namespace cudalint {
namespace {

class FlatCopyOfPitched : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Object *Rows = paddedRows(Use.Address, world());
    if (Use.By != Agent::Transfer || !Rows || (*Use.Through)[Role::Width] ||
        !Use.Size || Use.Size->has(OnPitch))
      return;
    const std::optional<Polynomial> Count = Use.Size->exactlyOver(Rows->Width);
    if (Count ? !Count->constant() || Count->offset() > 1
              : exceeds(*Use.Size, Rows->Width))
      flag(Use, formatv("{0} has padded rows, but {1} treats them as if they "
                        "had no padding",
                        quoted(Use), Use.Through->Is.Name))
          .origin(Use.Address)
          .advise("use the 2D form of " + Use.Through->Is.Name + ", with " +
                  words::pitch(*Rows) + " from the allocation");
  }
};

} // namespace

CUDA_DEFINE_RULE(FlatCopyOfPitched)

} // namespace cudalint
