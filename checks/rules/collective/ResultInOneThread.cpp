#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class ResultInOneThread : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLoneResult(const device::LoneResult &Fact) override {
    const StringRef Holder = Fact.OfWarp ? "the first lane" : "thread 0";
    reportAt(Fact,
             llvm::formatv("{0} from the result of a {1}, which only {2} has",
                           action(Fact.Where), Fact.Class, Holder),
             trail(Fact.Call, "the result comes from here"))
        .advise(llvm::formatv(
            "use the result in {0} alone, or pass it on {1}", Holder,
            Fact.OfWarp ? "with a shuffle" : "through shared memory"));
  }
};

} // namespace

CUDA_DEFINE_RULE(ResultInOneThread)

} // namespace cudalint
