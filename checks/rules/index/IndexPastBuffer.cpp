#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class IndexPastBuffer : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (Fact.In == device::Overrun::Buffer && !Fact.TightGuard)
      reportOverrun(
          Fact,
          llvm::formatv(
              "{3}{0}, {1} of the {2} bytes allocated; check the index "
              "against the buffer's bounds",
              action(Fact.Where),
              Fact.Offset < 0 ? "before the start" : "past the end", Fact.Size,
              Fact.IsExample ? "for example, " : ""),
          Fact.History);
  }
};

} // namespace

CUDA_DEFINE_RULE(IndexPastBuffer)

} // namespace cudalint
