#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class PointerEscapesToGlobal : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Space In = spaceOf(Use.Address);
    const Status &Now = statusOf(Use.Address);
    if ((In == Space::Shared || In == Space::Local) &&
        Now.Is == Status::Released)
      flag(Now.Ended,
           formatv("a pointer to {0} is kept past the end of its kernel",
                   words::object(*Use.Address.target(), world().Stack,
                                 "a temporary")))
          .origin(Use.Address)
          .because(here(Use.Written), "a later kernel uses it here")
          .advise(
              "keep " +
              words::object(*Use.Address.target(), world().Stack, "the data") +
              " in global memory: from malloc or new on the device, or from "
              "cudaMalloc");
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerEscapesToGlobal)

} // namespace cudalint
