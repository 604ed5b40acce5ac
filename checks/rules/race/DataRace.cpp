#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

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
      reportAt(Fact, llvm::formatv(
                         "the data choose among {1} elements of {0}, and more "
                         "threads than that update them, so updates are lost",
                         quoted(Fact.Memory), Fact.Locations))
          .advise(atomically(Fact));
      return;
    }
    const Notes Earlier = One.At == Another.At ? Notes() : otherSide(Fact);
    if (Fact.Kind == device::Conflict::NarrowAtomics)
      reportAt(Fact,
               llvm::formatv("{0} and {1} both update {2} with an atomic that "
                             "holds only within a block, so one update can be "
                             "lost",
                             One.Thread, Another.Thread, Another.Element),
               Earlier)
          .advise("update " + quoted(Fact.Memory) +
                  " with an atomic of device scope, without '_block'");
    else if (Fact.Kind == device::Conflict::Update)
      reportAt(Fact,
               llvm::formatv("{0} and {1} both update {2}, so one update can "
                             "be lost",
                             One.Thread, Another.Thread, Another.Element),
               Earlier)
          .advise(atomically(Fact));
    else if (One.At == Another.At && Fact.Kind == device::Conflict::Overwrite)
      reportAt(Fact, llvm::formatv("{0} and {1} write different values to {2}",
                                   One.Thread, Another.Thread, Another.Element))
          .advise("let one thread write it, or give each thread its own "
                  "element of " +
                  quoted(Fact.Memory));
    else
      reportAt(Fact,
               llvm::formatv("{0}, which {1} {2}, and nothing orders the two",
                             action(Another), One.Thread, One.Verb),
               otherSide(Fact))
          .advise(llvm::formatv("write to a second buffer, or {0} {1}",
                                Fact.AcrossBlocks ? "split the kernel in two"
                                                  : "put a barrier",
                                words::between(Fact)));
  }

private:
  static std::string atomically(const device::Conflict &Fact) {
    return "update " + quoted(Fact.Memory) +
           " with an atomic function, such as atomicAdd";
  }
};

} // namespace

CUDA_DEFINE_RULE(DataRace)

} // namespace cudalint
