#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class IndexPastBuffer : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (Fact.In == device::Overrun::Buffer && !Fact.TightGuard)
      reportOverrun(Fact, words::overrun(Fact), Fact.History)
          .advise(words::bounding(Fact) +
                  (Fact.Offset < 0 ? "" : ", or allocate more"));
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexPastBuffer)

} // namespace cudalint
