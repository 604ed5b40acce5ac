#include "checks/rules/HostRule.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class DanglingDeviceCopy : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (causeOf(Use, statusOf(Use.Address)) == Cause::StaleUpload)
      flag(Use, quoted(Use) + " leads to memory that was freed after the "
                              "pointer was copied to the device")
          .origin(Use.Address)
          .blame(statusOf(Use.Address).Ended)
          .because(statusOf(Use.Address).Ended, "released here")
          .advise("keep the memory alive, or upload the new pointer");
  }
};

} // namespace

CUDA_DEFINE_RULE(DanglingDeviceCopy)

} // namespace cudalint
