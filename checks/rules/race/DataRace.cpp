#include "checks/rules/KernelRule.h"

namespace cudalint {
namespace {

class DataRace : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onConflict(const device::Conflict &Fact) override {
    if (Fact.Needs != device::Conflict::Atomic)
      return;
    const device::Witness &One = Fact.Other, &Another = Fact.Where;
    if (Fact.Locations) {
      reportAt(Fact,
               llvm::formatv(
                   "more threads update {0} than the {1} elements that the "
                   "data can choose, so updates are lost; use an atomic",
                   quoted(Fact.Memory), Fact.Locations));
      return;
    }
    const Notes Earlier = One.At == Another.At ? Notes() : otherSide(Fact);
    if (Fact.Kind == device::Conflict::NarrowAtomics)
      reportAt(Fact,
               llvm::formatv("{0} and {1} both update {2} with an atomic that "
                             "holds only within a block, so one update can be "
                             "lost; use one of device scope",
                             One.Thread, Another.Thread, Another.Element),
               Earlier);
    else if (Fact.Kind == device::Conflict::Update)
      reportAt(Fact,
               llvm::formatv("{0} and {1} both update {2}, so one update can "
                             "be lost; use an atomic",
                             One.Thread, Another.Thread, Another.Element),
               Earlier);
    else if (One.At == Another.At && Fact.Kind == device::Conflict::Overwrite)
      reportAt(Fact, llvm::formatv(
                         "{0} and {1} write different values to {2}; let one "
                         "thread write it, or give each its own element",
                         One.Thread, Another.Thread, Another.Element));
    else
      reportAt(Fact,
               llvm::formatv(
                   "{0}, which {1} {2}, and nothing orders the two; {3}",
                   action(Another), One.Thread, One.Verb,
                   Fact.AcrossBlocks ? "use a second buffer or a second kernel"
                                     : "use a second buffer or a barrier"),
               otherSide(Fact));
  }
};

} // namespace

CUDA_DEFINE_RULE(DataRace)

} // namespace cudalint
