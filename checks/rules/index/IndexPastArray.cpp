#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class IndexPastArray : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    const bool BeforeDynamic =
        Fact.In == device::Overrun::DynamicShared && Fact.Offset < 0;
    if ((Fact.In != device::Overrun::Array && !BeforeDynamic) ||
        Fact.TightGuard || !Fact.Memory)
      return;
    reportAt(Fact, words::overrun(Fact),
             {{Fact.Memory.At, quoted(Fact.Memory) + " is declared here"}})
        .advise(words::bounding(Fact) +
                (Fact.Offset < 0
                     ? ""
                     : ", or make " + quoted(Fact.Memory) + " larger"));
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexPastArray)

} // namespace cudalint
