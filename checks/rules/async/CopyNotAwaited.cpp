#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class CopyNotAwaited : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onEarlyRead(const device::EarlyRead &Fact) override {
    // In the order of EarlyRead's causes.
    constexpr std::pair<const char *, const char *> Words[] = {
        {"before anything makes it wait for the copy; wait for the copy, then "
         "put a barrier before the read",
         ""},
        {"which the last wait leaves in flight; let fewer groups stay pending",
         "this wait does not cover the copy"},
        {"which is in no group that a wait could cover; commit it before the "
         "wait",
         "this wait covers only what has been committed"},
        {"and only that thread waits for it; put a barrier after the wait",
         "a thread waits here for its own copies alone"},
        {"before anything makes it wait for the copy; wait on the copy's "
         "mbarrier first",
         ""}};
    const auto &[Cause, AtWait] = Words[Fact.Cause];
    Notes Own = trail(Fact.Copy, Fact.Copy.Thread + " starts the copy here");
    llvm::append_range(Own, trail(Fact.Wait, AtWait));
    reportAt(
        Fact,
        llvm::formatv("{0}, the target of an asynchronous copy by {1}, {2}",
                      action(Fact.Where), Fact.Copy.Thread, Cause),
        Own);
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyNotAwaited)

} // namespace cudalint
