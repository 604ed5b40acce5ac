#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class IndexOverflow : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onNarrowProduct(const device::NarrowProduct &Fact) override {
    if (Fact.Reaches)
      reportAt(Fact, llvm::formatv(
                         "{0} is computed in 32 bits, but reaches {1} in {2}",
                         words::quote(words::expressionAt(Fact.Where.At),
                                      "this index"),
                         *Fact.Reaches, Fact.Where.Thread))
          .advise(words::widening(Fact.Where.At));
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexOverflow)

} // namespace cudalint
