#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UncheckedLaunch : public HostRule {
public:
  using HostRule::HostRule;

  void onUnaskedLaunch(const Place &At) override {
    flag(At, "nothing checks whether this launch was accepted")
        .advise("check cudaGetLastError() right after it: synchronising does "
                "not report a refused launch");
  }
};

} // namespace

CUDA_DEFINE_RULE(UncheckedLaunch)

} // namespace cudalint
