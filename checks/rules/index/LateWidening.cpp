#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class LateWidening : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onNarrowProduct(const device::NarrowProduct &Fact) override {
    if (Fact.Widened && !Fact.Reaches)
      reportAt(Fact, "this index is computed in 32 bits and widened only "
                     "afterwards; widen an operand before multiplying");
  }
};

} // namespace

CUDA_DEFINE_RULE(LateWidening)

} // namespace cudalint
