#include "checks/rules/device/DeviceRule.h"

namespace cudalint {
namespace {

class WrongDevice : public DeviceRule {
public:
  using DeviceRule::DeviceRule;

  void judge(const Mismatch &Found) override {
    if (Found.Owner.By != DeviceChoice::ProgramStart &&
        Found.User.By != DeviceChoice::ThreadStart)
      explain(Found, "belongs to another device")
          .advise("make its device current first");
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongDevice)

} // namespace cudalint
