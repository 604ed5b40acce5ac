#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class CopyNotAwaited : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onEarlyRead(const device::EarlyRead &Fact) override {
    // In the order of EarlyRead's causes.
    struct Wording {
      const char *Cause, *AtWait, *Remedy;
    };
    constexpr Wording Wordings[] = {
        {"before anything makes it wait for the copy", "",
         "wait for the copy, then put a barrier before this read"},
        {"which the last wait leaves in flight",
         "this wait does not cover the copy",
         "let that wait leave fewer groups pending"},
        {"which is in no group that a wait could cover",
         "this wait covers only what has been committed",
         "commit the copy before the wait"},
        {"and only that thread waits for it",
         "a thread waits here for its own copies alone",
         "put a barrier between the wait and this read"},
        {"before anything makes it wait for the copy", "",
         "wait on the copy's mbarrier before this read"}};
    const auto &[Cause, AtWait, Remedy] = Wordings[Fact.Cause];
    Notes Own = trail(Fact.Copy, Fact.Copy.Thread + " starts the copy here");
    llvm::append_range(Own, trail(Fact.Wait, AtWait));
    reportAt(
        Fact,
        llvm::formatv("{0}, the target of an asynchronous copy by {1}, {2}",
                      action(Fact.Where), Fact.Copy.Thread, Cause),
        Own)
        .advise(Remedy);
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyNotAwaited)

} // namespace cudalint
