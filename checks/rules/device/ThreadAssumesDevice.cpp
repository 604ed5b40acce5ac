#include "checks/rules/device/DeviceRule.h"

namespace cudalint {
namespace {

class ThreadAssumesDevice : public DeviceRule {
public:
  using DeviceRule::DeviceRule;

  void judge(const Mismatch &Found) override {
    if (Found.User.By == DeviceChoice::ThreadStart)
      explain(Found, "belongs to another device than this thread's")
          .advise("call cudaSetDevice in the new thread");
  }
};

} // namespace

CUDA_DEFINE_RULE(ThreadAssumesDevice)

} // namespace cudalint
