#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class TempStorageReused : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onReusedStorage(const device::ReusedStorage &Fact) override {
    Finding &Found = reportAt(
        Fact,
        llvm::formatv("{0} is used again while other warps may still be in "
                      "the previous collective",
                      quoted(Fact.Storage)),
        trail(Fact.Earlier, Fact.Earlier.At == Fact.Where.At
                                ? "the same call used it before"
                                : "it was last used here"));
    Found.advise("put __syncthreads() between the two uses of " +
                 quoted(Fact.Storage));
    fixBetween(Found, Fact.Earlier, Fact.Where);
  }
};

} // namespace

CUDA_DEFINE_RULE(TempStorageReused)

} // namespace cudalint
