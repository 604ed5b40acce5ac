#include "checks/rules/torch/TorchRule.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {
namespace {

class TorchDefaultStream : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onCall(const Call &Called) override {
    if (Called.Is.Does == Action::SyncDevice ||
        (Called.Is.Does == Action::SyncStream && !Called.Stream.isDefault()))
      Waited.push_back(world().Now.Taken);
  }

  void onLaunch(const Launch &Given) override {
    if (Given.On.isDefault())
      forEachStorage(Given, [&](const TensorStorage &, const host::Argument &) {
        add(Given.At);
      });
  }

  void onAccess(const Access &Use) override {
    if (Use.Through && Use.Stream.isDefault() && storageOf(Use))
      add(here(Use.Through->At));
  }

  void onOperatorEnd() override {
    for (const auto &[Function, Uses] : llvm::make_second_range(Habits)) {
      Finding &Found = report(
          {Function.In, Function->Is.Span},
          formatv("'{0}' queues work on the default stream, which is not "
                  "ordered with PyTorch's current stream",
                  Function->Is.Name));
      for (const Location Each : llvm::make_second_range(Uses))
        Found.note(Each, "this runs on the default stream");
      Found.Culprits.push_back({{Found.At}, "", /*IsWholeFile=*/true});
      Found.advise("queue that work on c10::cuda::getCurrentCUDAStream()");
    }
  }

private:
  struct Habit {
    FunctionRef Function;
    /// By offset, so that the cases of a dispatch count once.
    std::map<uint32_t, Location> Uses;
  };

  void add(const Place &At) {
    // Code that waits for everything first needs no stream.
    if (llvm::any_of(Waited, [&](const Path *Each) {
          return world().Now.Taken->isUnder(Each);
        }))
      return;
    const CallSite *Site = At.Within;
    while (Site->Caller && (Site->isLambda() ||
                            Site->Callee->Kind == ir::FunctionKind::Callback))
      Site = Site->Caller;
    const FunctionRef Function = Site->Callee;
    if (!At || !Function->Is.Span)
      return;
    const ir::Place Named = ir::placeOf(*Function.In, Function->Is.Span);
    Habit &Own = Habits.try_emplace({Named.Path, Named.Line}, Habit{Function})
                     .first->second;
    Own.Uses.try_emplace((*At.At.In)[At.At.Span].Offset, At.At);
  }

  llvm::SmallVector<const Path *> Waited;
  llvm::MapVector<std::pair<StringRef, unsigned>, Habit> Habits;
};

} // namespace

CUDA_DEFINE_RULE(TorchDefaultStream)

} // namespace cudalint
