#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchDanglingPointer : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onLaunch(const Launch &Given) override {
    forEachStorage(Given,
                   [&](const TensorStorage &Used, const host::Argument &Each) {
                     check(Used, Each.Written);
                   });
  }

  void onAccess(const Access &Use) override {
    if (Use.Through && storageOf(Use))
      check(*storageOf(Use), Use.Written);
  }

private:
  /// A freed block keeps its contents until another tensor gets it.
  void check(const TensorStorage &Used, Expression Written) {
    const Status &Own = world().recorded(*Used.Data);
    if (!Own.Reused || (Used.Copied && world().decide(Used.Copied) == false))
      return;
    Report Explained =
        flag(Written,
             quoted(Written) + " points into a tensor that has been destroyed");
    if (Used.Original)
      Explained.because(Used.Data->Created,
                        "this makes a copy, unless the argument needs none");
    Explained.blame(Own.Discarded, std::to_string(Used.Data->Id))
        .because(Own.Discarded, "the tensor is destroyed here")
        .because(Own.Reused, "this tensor may get the same memory")
        .advise("keep the tensor in a variable until this work is queued");
  }
};

} // namespace

CUDA_DEFINE_RULE(TorchDanglingPointer)

} // namespace cudalint
