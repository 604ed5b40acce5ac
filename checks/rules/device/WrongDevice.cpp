#include "checks/rules/device/DeviceRule.h"

namespace cudalint {
namespace {

class WrongDevice : public DeviceRule {
public:
  using DeviceRule::DeviceRule;

  void judge(const Mismatch &Found) override {
    if (Found.Owner.By == DeviceChoice::ProgramStart ||
        Found.User.By == DeviceChoice::ThreadStart)
      return;
    const std::string Owner = name(Found.Owner, "one device"),
                      User = name(Found.User, "another");
    // In a loop, one spelling stands for each device in turn.
    explain(Found, Owner == User
                       ? "belongs to one device, but is used on another"
                       : "belongs to " + Owner + ", but is used on " + User)
        .advise("select the device of " + quoted(Found.Use) +
                " with cudaSetDevice first, or set one up for each device");
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongDevice)

} // namespace cudalint
