#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class LateWidening : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onNarrowProduct(const device::NarrowProduct &Fact) override {
    if (Fact.Widened && !Fact.Reaches)
      reportAt(Fact,
               words::quote(words::expressionAt(Fact.Where.At), "this index") +
                   " is computed in 32 bits and widened only afterwards, so it "
                   "can overflow")
          .advise(words::widening(Fact.Where.At));
  }
};

} // namespace

CUDA_DEFINE_RULE(LateWidening)

} // namespace cudalint
