#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/pitch/Rows.h"

namespace cudalint {
namespace {

class WrongPitch : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer || !hasWrongPitch(Use, world()))
      return;
    const Operand &Pitch = *pitchOf(Use);
    flag(Pitch.Written, formatv("{0} is not the pitch of {1}",
                                quoted(Pitch.Written), quoted(Use)))
        .origin(Use.Address)
        .advise(Use.Address.target()->Pitch
                    ? "pass " + words::pitch(*Use.Address.target()) +
                          ", which its allocation returned"
                    : quoted(Use) +
                          " has no padding: pass the length of a row in bytes");
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongPitch)

} // namespace cudalint
