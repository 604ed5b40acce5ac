#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"
#include "checks/rules/lifetime/Ending.h"

namespace cudalint {
namespace {

class DanglingDeviceCopy : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (causeOf(Use, statusOf(Use.Address)) == Cause::StaleUpload)
      flag(Use, quoted(Use) + " points to memory that was freed after the "
                              "pointer was copied to the device")
          .origin(Use.Address)
          .blame(statusOf(Use.Address).Ended)
          .because(statusOf(Use.Address).Ended, "released here")
          .advise("free the memory only after " + words::worker(Use) +
                  " has run, or copy the new pointer to the device");
  }
};

} // namespace

CUDA_DEFINE_RULE(DanglingDeviceCopy)

} // namespace cudalint
