#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UseAfterReset : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (statusOf(Use.Address).Is == Status::LostToReset)
      explain(flag(Use, quoted(Use) + " is used after the device was reset"),
              Use.Address)
          .advise("reset the device after the last use of " + quoted(Use) +
                  ", or set it up again");
  }
  void onRelease(const Release &Ending) override {
    if (statusOf(Ending.What).Is == Status::LostToReset && Ending.Through)
      explain(
          flag(Ending.Written, quoted(Ending.Written) +
                                   " is released after the device was reset"),
          Ending.What)
          .advise("release " + quoted(Ending.Written) + " before the reset");
  }

private:
  Report explain(Report Explained, const Value &Lost) {
    Explained.origin(Lost)
        .blame(statusOf(Lost).Ended)
        .because(statusOf(Lost).Ended, "the reset destroys it here");
    return Explained;
  }
};

} // namespace

CUDA_DEFINE_RULE(UseAfterReset)

} // namespace cudalint
