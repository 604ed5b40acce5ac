#include "checks/rules/torch/TorchRule.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {
namespace {

class TorchNotContiguous : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onAccess(const Access &Use) override {
    if (Use.Writes)
      Written.insert(storageOf(Use));
    // The first element lies first in every layout.
    if (const TensorStorage *Used = storageOf(Use);
        Used && Used->Argument &&
        (!Use.Address.Is->isFixed() || !Use.Address.amount().isZero() ||
         (Use.Size && !Use.Size->constant())))
      Flat.try_emplace(Used, Use.Address->Origin.At, Use.Written);
  }

  void onOperatorEnd() override {
    Flat.remove_if([](const auto &Each) { return Each.first->LayoutAsked; });
    if (Flat.empty() || !answersToPython(ir::PythonCallers::None))
      return;
    const Declaration &First = Flat.front().first->Argument;
    Finding &Found = report(
        First.At, formatv("'{0}' is indexed as a flat array, but nothing makes "
                          "it contiguous or checks that it is",
                          First.Name));
    // What is written to a contiguous copy would not reach the caller.
    Found.fixIf(!Written.contains(Flat.front().first));
    Found.note(Flat.front().second.first, "its address is taken here")
        .note(Flat.front().second.second, "it is indexed here");
    for (const auto &[Other, Uses] : llvm::drop_begin(Flat))
      Found.note(Uses.first,
                 formatv("the same holds for '{0}'", Other->Argument.Name));
    Found.advise(formatv("a slice or a transposed tensor has other strides: "
                         "check {0}.is_contiguous(), or use {0}.contiguous()",
                         First.Name));
  }

private:
  /// Where its address is taken, and where it is indexed.
  llvm::MapVector<const TensorStorage *, std::pair<Location, Location>> Flat;
  llvm::SmallPtrSet<const TensorStorage *, 4> Written;
};

} // namespace

CUDA_DEFINE_RULE(TorchNotContiguous)

} // namespace cudalint
