#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class IndexOverflow : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onNarrowProduct(const device::NarrowProduct &Fact) override {
    if (Fact.Reaches)
      reportAt(Fact,
               llvm::formatv("this index is computed in 32 bits, but reaches "
                             "{0} in {1}; widen an operand before multiplying",
                             *Fact.Reaches, Fact.Where.Thread));
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexOverflow)

} // namespace cudalint
