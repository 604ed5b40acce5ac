#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class BlockingScalarFree : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const Operand *Freed = Made[Role::Target];
    if (Made.Is.Does != Action::Release || !Made.Is.WaitsForDevice ||
        !Freed->Is.Target)
      return;
    for (const Operation *Reader : memory().pendingOn(*Freed->Is.Target))
      if (Reader->As == Role::ScalarIn)
        flag(Freed->Written, formatv("freeing {0} makes the host wait, which "
                                     "device pointer mode is meant to avoid",
                                     quoted(Freed->Written)))
            .because(Reader->At, "the scalar is used here")
            .advise("keep the scalar for later calls, or use cudaFreeAsync");
  }
};

} // namespace

CUDA_DEFINE_RULE(BlockingScalarFree)

} // namespace cudalint
