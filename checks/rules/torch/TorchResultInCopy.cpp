#include "checks/rules/torch/TorchRule.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {
namespace {

class TorchResultInCopy : public TorchRule {
public:
  using TorchRule::TorchRule;

  // A later kernel that gets the copy may use it as its scratch space.
  void onLaunch(const Launch &Given) override {
    forEachStorage(Given, [&](const TensorStorage &Used,
                              const host::Argument &) { Unread.erase(&Used); });
  }

  void onAccess(const Access &Use) override {
    const TensorStorage *Used = storageOf(Use);
    if (!Used || !Used->Original || !Used->Original->Argument)
      return;
    // A Python wrapper may pass only outputs that need no copy.
    if (Use.Writes && world()
                          .decide(Used->Copied)
                          .value_or(!torch().Operator ||
                                    answersToPython(ir::PythonCallers::None)))
      Unread.try_emplace(Used, Use.Under ? Use.Under->At : here(Use.Written),
                         Use.Written);
    else if (Use.Through)
      Unread.erase(Used);
  }

  void onTensor(const TensorEvent &Met) override {
    const auto *Found = Unread.find(&Met.Of);
    if (Found == Unread.end() || Met.Is == TensorEvent::Pointer)
      return;
    if (Met.Is == TensorEvent::Freed)
      Freed.insert(&Met.Of);
    else
      Unread.erase(&Met.Of);
  }

  void onOperatorEnd() override {
    for (const auto &[Copy, Write] : Unread)
      if (Freed.contains(Copy))
        flag(Copy->Data->Created,
             formatv("this may be a copy of '{0}', and what is written to it "
                     "never gets back there",
                     Copy->Original->Argument.Name))
            .from(Write.first, "the copy is written by this work")
            .from({Write.second, Write.first.Within}, "the write is here")
            .advise(formatv("copy the result back with {0}.copy_(), or reject "
                            "an argument that needs a copy",
                            Copy->Original->Argument.Name));
  }

private:
  /// The launch or call, and the write itself.
  llvm::MapVector<const TensorStorage *, std::pair<Place, Location>> Unread;
  llvm::DenseSet<const TensorStorage *> Freed;
};

} // namespace

CUDA_DEFINE_RULE(TorchResultInCopy)

} // namespace cudalint
