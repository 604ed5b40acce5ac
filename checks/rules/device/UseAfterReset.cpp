#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UseAfterReset : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (statusOf(Use.Address).Is == Status::LostToReset)
      explain(flag(Use, quoted(Use) + " is used after the device was reset"),
              Use.Address);
  }
  void onRelease(const Release &Ending) override {
    if (statusOf(Ending.What).Is == Status::LostToReset && Ending.Through)
      explain(
          flag(Ending.Written, quoted(Ending.Written) +
                                   " is released after the device was reset"),
          Ending.What);
  }

private:
  void explain(Report Explained, const Value &Lost) {
    Explained.origin(Lost)
        .blame(statusOf(Lost).Ended)
        .because(statusOf(Lost).Ended, "the reset destroys it here")
        .advise("reset the device last");
  }
};

} // namespace

CUDA_DEFINE_RULE(UseAfterReset)

} // namespace cudalint
