#include "checks/device/Examiner.h"
#include "checks/device/FactSets.h"
#include "checks/device/InputTrials.h"
#include <set>

namespace cudalint::device {

namespace {

/// A fact counts only if it shows under both guesses of a pair. They are for
/// kernels that use none, one, two and three axes of threadIdx.
constexpr std::array<std::array<Dim, 2>, 4> BlockGuesses{{
    {{{1, 1, 1}, {1, 1, 1}}},
    {{{64, 1, 1}, {256, 1, 1}}},
    {{{32, 4, 1}, {4, 2, 1}}},
    {{{32, 2, 2}, {2, 2, 2}}},
}};
struct Teller {
  Observer &To;

  void operator()(const AbsentPeer &It) { To.onAbsentPeer(It); }
  void operator()(const AxisMixup &It) { To.onAxisMixup(It); }
  void operator()(const BarrierFault &It) { To.onBarrierFault(It); }
  void operator()(const Conflict &It) { To.onConflict(It); }
  void operator()(const Divergence &It) { To.onDivergence(It); }
  void operator()(const DroppedElement &It) { To.onDroppedElement(It); }
  void operator()(const EarlyRead &It) { To.onEarlyRead(It); }
  void operator()(const HostCodeCall &It) { To.onHostCodeCall(It); }
  void operator()(const InclusiveGuard &It) { To.onInclusiveGuard(It); }
  void operator()(const LoneResult &It) { To.onLoneResult(It); }
  void operator()(const MaskFault &It) { To.onMaskFault(It); }
  void operator()(const Misalignment &It) { To.onMisalignment(It); }
  void operator()(const NarrowProduct &It) { To.onNarrowProduct(It); }
  void operator()(const Overrun &It) { To.onOverrun(It); }
  void operator()(const PlainGridSync &It) { To.onPlainGridSync(It); }
  void operator()(const Refill &It) { To.onRefill(It); }
  void operator()(const ReusedStorage &It) { To.onReusedStorage(It); }
  void operator()(const SharedOverlap &It) { To.onSharedOverlap(It); }
  void operator()(const Shortfall &It) { To.onShortfall(It); }
  void operator()(const UnwrittenRead &It) { To.onUnwrittenRead(It); }
  void operator()(const WrongBlock &It) { To.onWrongBlock(It); }
};

/// Runs the trials of one launch.
class Trials {
public:
  Trials(Tracer &Executor, const LaunchRecord &Launch, uint64_t &Cost)
      : Executor(Executor), Launch(Launch), Cost(Cost) {}

  std::vector<Fact> examine();
  bool exhausted() const { return Exhausted; }
  /// The launch, with 1 for each extent that a library's user gives and the
  /// kernel has no use for.
  LaunchRecord withoutUnusedAxes() const;

private:
  std::vector<Fact> conclude(Trial &Done);
  std::vector<Fact> attempt(const Guess &Tried);
  std::vector<Fact> withGuessedBlock();

  Tracer &Executor;
  const LaunchRecord &Launch;
  uint64_t &Cost;
  bool Exhausted = false;
  std::array<bool, 3> UsesThreadAxis{}, UsesBlockAxis{};
};

std::vector<Fact> Trials::conclude(Trial &Done) {
  std::vector<Fact> Facts =
      Done.isPossible() ? Done.facts() : std::vector<Fact>();
  Cost += Done.cost();
  Exhausted |= Done.trace().Exhausted;
  UsesThreadAxis = Done.trace().UsesThreadAxis;
  UsesBlockAxis = Done.trace().UsesBlockAxis;
  return Facts;
}

LaunchRecord Trials::withoutUnusedAxes() const {
  LaunchRecord Narrow = Launch;
  const auto Drop = [&](const Term *&Extent, bool IsUsed) {
    const Term *Given = Extent->Kind == Op::Wrap ? Extent->left() : Extent;
    if (!IsUsed && isInput(Given) && Given->has(OnCaller))
      Extent = Launch.Host->Make.constant(1);
  };
  for (unsigned Axis = 1; Axis < 3; ++Axis) {
    Drop(Narrow.Block[Axis], UsesThreadAxis[Axis]);
    Drop(Narrow.Grid[Axis], UsesBlockAxis[Axis]);
  }
  return Narrow;
}

std::vector<Fact> Trials::attempt(const Guess &Tried) {
  Trial Once(Executor, Launch, Tried);
  return conclude(Once);
}

std::vector<Fact> Trials::withGuessedBlock() {
  const int64_t Bound = std::min(Launch.Kernel->MaxThreads, MaxBlockSize);
  const auto Guessed = [&](unsigned Axes, unsigned Which) {
    Guess Tried{BlockGuesses[Axes][Which]};
    if (Bound && Axes == 1)
      Tried.Block[0] = Which ? Bound : std::min(Tried.Block[0], Bound);
    return Tried;
  };
  // Warps with tiles or roles of their own are laid out for just that block.
  if (const unsigned Axes = Bound > 0 && Bound % WarpSize == 0
                                ? Executor.axesOfWarps(Launch.Kernel)
                                : 0;
      Axes == 1 || Axes == 2) {
    std::vector<Fact> Facts = attempt(
        {Axes == 2 ? Dim{WarpSize, Bound / WarpSize, 1} : Dim{Bound, 1, 1}});
    // These do not rest on how the threads are spread over two axes.
    llvm::erase_if(Facts, [&](const Fact &Each) {
      const auto *Race = std::get_if<Conflict>(&Each);
      return Axes == 2 &&
             (Race ? Race->Needs != Conflict::BlockBarrier &&
                         Race->Needs != Conflict::WarpBarrier
                   : !std::holds_alternative<EarlyRead>(Each) &&
                         !std::holds_alternative<Refill>(Each) &&
                         !std::holds_alternative<Divergence>(Each));
    });
    return Facts;
  }
  Trial Linear(Executor, Launch, Guessed(1, 0));
  const auto &Uses = Linear.trace().UsesThreadAxis;
  const unsigned Axes = Uses[2] ? 3 : Uses[1] ? 2 : Uses[0];
  if (Axes != 1)
    Cost += Linear.cost();
  std::vector<Fact> Facts =
      Axes == 1 ? conclude(Linear) : attempt(Guessed(Axes, 0));
  if (Facts.empty() || Axes == 0)
    return Facts;
  // The larger block gives the better witnesses.
  std::vector<Fact> Others = attempt(Guessed(Axes, 1));
  if (Axes == 1)
    std::swap(Facts, Others);
  keepCommon(Facts, Others);
  return Facts;
}

std::vector<Fact> Trials::examine() {
  std::vector<Fact> Facts =
      Launch.knowsBlock() ? attempt({}) : withGuessedBlock();
  thinConflicts(Facts);
  const bool HasSizes =
      !Launch.SharedBytes->isConstant() ||
      llvm::any_of(Launch.Passed, [](const PassedValue &Each) {
        return Each.BufferSize != nullptr;
      });
  if (Launch.FreeSize && Launch.knowsBlock() && HasSizes) {
    std::vector<Fact> More = attempt({.FreeSize = SizeGuesses[0]});
    if (!More.empty())
      keepCommon(More, attempt({.FreeSize = SizeGuesses[1]}));
    const auto Loose =
        std::stable_partition(More.begin(), More.end(), [](const Fact &Each) {
          const auto &Found = std::get<Overrun>(Each);
          return Found.TightGuard || Found.In != Overrun::Buffer;
        });
    Facts.insert(Facts.end(), More.begin(), Loose);
    More.erase(More.begin(), Loose);
    if (!More.empty())
      keepCommon(More, attempt({.FreeSize = SizeGuesses[2]}));
    llvm::append_range(Facts, More);
  }
  return Facts;
}

/// Whether another launch takes up where a rounded-down grid leaves off.
bool takesRest(const LaunchRecord &Other, const Shortfall &Short) {
  const int64_t Rest = *Short.Wanted - *Short.Covered;
  return Other.Block[0]->is(Rest) ||
         llvm::any_of(Other.Passed, [&](const PassedValue &Each) {
           const int64_t Amount =
               Each.Amount->isConstant() ? Each.Amount->Bounds.Low : 0;
           if (Each.Kind == PassedValue::Number)
             return Amount == Rest || Amount == *Short.Covered;
           return Amount > 0 && Amount % *Short.Covered == 0;
         });
}

} // namespace

void Examiner::add(LaunchRecord Launch) {
  const uint64_t Signature = Launch.signature();
  auto &Known = ByKernel[Launch.Kernel.Is];
  // One more is kept, which shows that there were too many.
  if (Known.size() > limits::Launches || llvm::any_of(Known, [&](size_t Index) {
        return Signatures[Index] == Signature;
      }))
    return;
  Known.push_back(Launches.size());
  Signatures.push_back(Signature);
  Launches.push_back(std::move(Launch));
}

void Examiner::truncate(size_t Size) {
  for (; Launches.size() > Size; Launches.pop_back(), Signatures.pop_back())
    ByKernel[Launches.back().Kernel.Is].pop_back();
}

bool Examiner::isCompleted(const Fact &Found,
                           const LaunchRecord &Launch) const {
  const auto *Short = std::get_if<Shortfall>(&Found);
  return Short && Short->Covered > 0 &&
         llvm::any_of(Launches, [&](const LaunchRecord &Other) {
           return Other.At && Other.At.At != Launch.At.At &&
                  Other.At.Within->Callee == Launch.At.Within->Callee &&
                  (Short->Inputs || takesRest(Other, *Short));
         });
}

std::vector<FunctionRef> Examiner::run(Tracer &Executor,
                                       llvm::ArrayRef<Observer *> Observers,
                                       bool TriesEdges) {
  // All instances of a template share a budget.
  std::map<std::pair<llvm::StringRef, unsigned>, uint64_t> Costs, InputCosts;
  std::vector<FunctionRef> Exhausted;
  for (const auto [Launch, Signature] : llvm::zip(Launches, Signatures)) {
    if (Judged && Remembers)
      Judged->insert(Signature);
    else if (Judged && Judged->contains(Signature))
      continue;
    const FunctionRef Kernel = Launch.Kernel;
    const auto &Alike = ByKernel[Kernel.Is];
    const bool KnownElsewhere = llvm::any_of(Alike, [&](size_t Index) {
      return Launches[Index].At.At == Launch.At.At &&
             Launches[Index].knowsBlock();
    });
    if (KnownElsewhere && !Launch.knowsBlock())
      continue;
    const ir::Place Written = ir::placeOf(*Kernel.In, Kernel->Is.Span);
    uint64_t &Cost = Costs[{Written.Path, Written.Line}];
    if (Cost > limits::KernelSteps) {
      Exhausted.push_back(Kernel);
      continue;
    }
    Trials All(Executor, Launch, Cost);
    std::vector<Fact> Facts = All.examine();
    if (uint64_t &Spent = InputCosts[{Written.Path, Written.Line}];
        Spent < limits::InputTrialSteps && !All.exhausted()) {
      // A fact with values says more than an example, and the first one counts.
      llvm::SmallVector<Fact, 0> Certain(
          llvm::make_filter_range(Facts, [](const Fact &Each) {
            return !std::holds_alternative<Overrun>(Each) ||
                   !std::get<Overrun>(Each).IsExample ||
                   std::get<Overrun>(Each).In == Overrun::DynamicShared;
          }));
      const std::vector<Fact> More = findWithInputs(
          Executor, All.withoutUnusedAxes(), Certain, TriesEdges, Spent);
      Facts.insert(Facts.begin(), More.begin(), More.end());
    }
    findSharedWaits(Facts);
    for (Fact &Each : Facts) {
      if (isCompleted(Each, Launch))
        continue;
      common(Each).Kernel = Kernel;
      common(Each).Launch = Launch.At;
      common(Each).LaunchNotes = Launch.notes();
      for (Observer *To : Observers) {
        const Stopwatch Watch(To->Seconds);
        std::visit(Teller{*To}, Each);
      }
    }
    // The other instances would only repeat the same first steps.
    if (All.exhausted())
      Cost = std::max(Cost, limits::KernelSteps + 1);
    if (All.exhausted() || Alike.size() > limits::Launches)
      Exhausted.push_back(Kernel);
  }
  return Exhausted;
}

} // namespace cudalint::device
