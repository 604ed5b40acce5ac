#include "checks/rules/device/DeviceRule.h"

namespace cudalint {
namespace {

class ThreadAssumesDevice : public DeviceRule {
public:
  using DeviceRule::DeviceRule;

  void judge(const Mismatch &Found) override {
    if (Found.User.By == DeviceChoice::ThreadStart)
      explain(Found, "belongs to " + name(Found.Owner, "another device") +
                         ", but this host thread is still on device 0")
          .advise("select " + name(Found.Owner, "that device") +
                  " with cudaSetDevice when the thread starts");
  }
};

} // namespace

CUDA_DEFINE_RULE(ThreadAssumesDevice)

} // namespace cudalint
