#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class ExternSharedOverlap : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onSharedOverlap(const device::SharedOverlap &Fact) override {
    reportAt(Fact,
             llvm::formatv(
                 "this write to {0} destroys {1}, since all extern __shared__ "
                 "arrays begin at one address",
                 quoted(Fact.Written), quoted(Fact.Destroyed)),
             {{Fact.Destroyed.At, quoted(Fact.Destroyed) + " is declared here"},
              {Fact.Written.At, quoted(Fact.Written) + " is declared here"},
              at(Fact.Reader.At, action(Fact.Reader) + " here afterwards")})
        .advise(llvm::formatv("declare one extern __shared__ array, and make "
                              "{0} and {1} pointers to separate parts of it",
                              quoted(Fact.Destroyed), quoted(Fact.Written)));
  }
};

} // namespace

CUDA_DEFINE_RULE(ExternSharedOverlap)

} // namespace cudalint
