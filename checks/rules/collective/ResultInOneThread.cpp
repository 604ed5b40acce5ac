#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class ResultInOneThread : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLoneResult(const device::LoneResult &Fact) override {
    reportAt(
        Fact,
        llvm::formatv("{0} from the result of a {1}, which only {2} has; "
                      "pass the result on {3}",
                      action(Fact.Where), Fact.Class,
                      Fact.OfWarp ? "the first lane" : "thread 0",
                      Fact.OfWarp ? "with a shuffle" : "through shared memory"),
        trail(Fact.Call, "the result comes from here"));
  }
};

} // namespace

CUDA_DEFINE_RULE(ResultInOneThread)

} // namespace cudalint
