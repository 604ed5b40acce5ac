#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class BlockingScalarFree : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const Operand *Freed = Called[Role::Target];
    if (Called.Is.Does != Action::Release || !Called.Is.WaitsForDevice ||
        !Freed->Is.target())
      return;
    for (const Operation *Reader : world().pendingOn(*Freed->Is.target()))
      if (Reader->As == Role::ScalarIn)
        flag(Freed->Written, formatv("freeing {0} makes the host wait, which "
                                     "device pointer mode is meant to avoid",
                                     quoted(Freed->Written)))
            .because(Reader->At, "the scalar is used here")
            .advise("keep " + quoted(Freed->Written) +
                    " for later calls, or free it with cudaFreeAsync");
  }
};

} // namespace

CUDA_DEFINE_RULE(BlockingScalarFree)

} // namespace cudalint
