#include "checks/rules/KernelRule.h"
#include "checks/rules/index/Widening.h"

using namespace clang;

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
                             *Fact.Reaches, Fact.Where.Thread))
          .Fixes = widenProduct(*cast<Expr>(Fact.Where.At), ast());
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexOverflow)

} // namespace cudalint
