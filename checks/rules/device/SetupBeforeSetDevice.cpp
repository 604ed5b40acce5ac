#include "checks/rules/device/DeviceRule.h"

namespace cudalint {
namespace {

class SetupBeforeSetDevice : public DeviceRule {
public:
  using DeviceRule::DeviceRule;

  void judge(const Mismatch &Found) override {
    if (Found.Owner.By == DeviceChoice::ProgramStart)
      explain(Found, "was set up on device 0, before " +
                         name(Found.User, "another device") + " was selected")
          .advise("call cudaSetDevice before " + quoted(Found.Use) +
                  " is set up");
  }
};

} // namespace

CUDA_DEFINE_RULE(SetupBeforeSetDevice)

} // namespace cudalint
