// A loop's first rounds are unrolled. One more stands for all the rest, with
// each counter at its value so far plus an unknown number of steps.

#include "checks/analysis/device/Executor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::device {
namespace {

/// Enough for one round to meet the next.
constexpr unsigned LeastRounds = 2;
constexpr unsigned MostRounds = 34;
/// The steps up to which a loop goes on being unrolled, by what it holds.
constexpr unsigned SynchronisingAllowance = 4000, SharedAllowance = 600,
                   PlainAllowance = 200;
constexpr unsigned MostSummaries = 5;

/// Once false for a counter, false for all later values of it.
bool isBound(const Term *Condition) {
  if (Condition->Kind == Op::Both)
    return isBound(Condition->left()) && isBound(Condition->right());
  if (Condition->Kind == Op::Not)
    Condition = Condition->left();
  return Condition->Kind == Op::Less;
}

bool mayCount(const Term *Value) {
  return !Value->has(OnUnknown) &&
         llvm::is_contained({Op::Constant, Op::Add, Op::Wrap}, Value->Kind);
}

} // namespace

const Term *Executor::enterRound(const Loop &Parts, Path::Reason Which) {
  run(Parts.Head);
  const Term *Holds =
      Parts.Condition ? condition(Parts.Condition) : Make.constant(1);
  Here = Run.extend(Here, Holds, Parts.Condition, Which);
  return Holds;
}

void Executor::runRound(const Loop &Parts) {
  const Path *Start = Here, *Broken = Top->Broken;
  const size_t Returns = Top->Returns.size();
  Top->Continued = nullptr;
  run(Parts.Element);
  run(Parts.Body);
  const bool AllStay = Top->Broken == Broken && Top->Returns.size() == Returns;
  Here = AllStay ? Start : Run.join(Here, Top->Continued, Parts.Whole);
  run(Parts.Step);
}

bool Executor::affordsRound(unsigned Round, unsigned Steps,
                            size_t FirstEvent) const {
  if (Round >= MostRounds || Steps > SynchronisingAllowance)
    return false;
  if (Round < LeastRounds || Steps < PlainAllowance)
    return true;
  return llvm::any_of(
      ArrayRef(Run.Events).drop_front(FirstEvent), [&](const Event &Each) {
        return Each.isBarrier() || Each.Kind == Event::WarpSync ||
               (Steps < SharedAllowance && Each.isAccess() &&
                Each.region().isShared());
      });
}

void Executor::runLoop(const Loop &Parts) {
  if (!step())
    return;
  const Path *Entry = Here;
  const llvm::SaveAndRestore Broken(Top->Broken, (const Path *)nullptr);
  const llvm::SaveAndRestore Continued(Top->Continued);
  const size_t Returns = Top->Returns.size(), FirstEvent = Run.Events.size();
  const size_t FirstChange = Memory.changes().size();
  const unsigned FirstInner = Run.Regions.size(), FirstStep = Run.Steps;

  size_t LastRound = FirstChange;
  bool Waits = false;
  for (unsigned Round = 0; step(); ++Round) {
    const bool Decided =
        !Run.relative(Here, Entry)->has(Symbolic | OnBlock) || Round == 0;
    if (Round > 0 &&
        ((!Decided && Round >= LeastRounds) ||
         !affordsRound(Round, Run.Steps - FirstStep, FirstEvent))) {
      SmallVector<Carried> State;
      findCarried(State, LastRound, FirstInner, /*WithSteps=*/true);
      findCarried(State, FirstChange, FirstInner, /*WithSteps=*/false);
      // Tried with no effect, for a loop that was unrolled just to its end.
      if (Parts.Head || !Parts.Condition ||
          Parts.Condition->HasSideEffects(AST) ||
          !condition(Parts.Condition)->is(0))
        summarise(Parts, State, FirstInner,
                  !Top->Broken && Top->Returns.size() == Returns);
      break;
    }
    LastRound = Memory.changes().size();
    if (Round > 0 || !Parts.TestsLast)
      enterRound(Parts, Round == 0 ? Path::FirstRound : Path::NextRound);
    runRound(Parts);
    Waits |= Here && Run.relative(Here, Entry)->has(OnHandshake);
  }

  leave(Entry, Returns, Parts.Whole);
  if (Waits) {
    emit(Event::Opaque, Parts.Whole);
    Locked = true;
  }
}

/// Adds the locals from outside the loop that changed since FirstChange.
void Executor::findCarried(SmallVectorImpl<Carried> &Found, size_t FirstChange,
                           unsigned FirstInnerRegion, bool WithSteps) {
  llvm::SmallDenseSet<std::pair<const Region *, int64_t>> Seen;
  for (const Carried &Each : Found)
    Seen.insert({Each.Where.In, Each.Where.Offset});
  for (const auto &[Where, Before] :
       ArrayRef(Memory.changes()).drop_front(FirstChange)) {
    if (Where.In->Id >= FirstInnerRegion ||
        !Seen.insert({Where.In, Where.Offset}).second)
      continue;
    const Term *Now = Memory.load(Where, Here);
    const Term *Step = nullptr;
    if (WithSteps && Before && Before->Target == Now->Target && mayCount(Now)) {
      const Number Difference = minus(Now->Print, Before->Print);
      Step = isKnown(Difference)
                 ? Make.constant(Difference)
                 : Make.subtract(Make.offset(Now), Make.offset(Before));
    }
    Found.push_back({Where, Now, Step, Now->Target});
  }
}

void Executor::forget(const Carried &Local) {
  const Term *Lost = Make.unknown(Local.Value);
  Memory.store(Local.Where,
               Local.Target ? Make.add(Make.base(*Local.Target), Lost) : Lost,
               Here);
}

/// Runs the round that stands for the rest. It is run again, assuming less,
/// until it bears out what was assumed of each local.
void Executor::summarise(const Loop &Parts, SmallVectorImpl<Carried> &State,
                         unsigned FirstInnerRegion, bool Countable) {
  const llvm::SaveAndRestore Depth(Summarising, Summarising + 1);
  const Path *Start = Here, *Broken = Top->Broken;
  const size_t FirstEvent = Run.Events.size(), Returns = Top->Returns.size();

  for (unsigned Attempt = 0; step(); ++Attempt) {
    if (Attempt == MostSummaries)
      return abandon();
    const Term *Rounds =
        Countable ? Make.iteration() : Make.symbol({0, Huge}, OnIteration);
    SmallVector<Number> Expected;
    for (const Carried &Each : State) {
      if (!Each.Step) {
        forget(Each);
        continue;
      }
      const Term *Value =
          Make.add(Each.Value, Make.multiply(Rounds, Each.Step));
      Memory.store(Each.Where, Value, Here);
      Expected.push_back(plus(Value->Print, Each.Step->Print));
    }

    const size_t FirstChange = Memory.changes().size(), Known = State.size();
    const Term *Holds = enterRound(Parts, Path::NextRound);
    // Nothing limits the rounds yet while the condition is evaluated.
    Run.Events.erase(std::remove_if(Run.Events.begin() + FirstEvent,
                                    Run.Events.end(),
                                    [](const Event &Each) {
                                      return Each.Kind == Event::Widening;
                                    }),
                     Run.Events.end());
    const bool Bounded =
        isBound(Holds) && !Holds->has(OnData | OnUnknown) &&
        mentions(Holds, [&](const Term *Each) { return Each == Rounds; });
    runRound(Parts);
    bool Confirmed = true;
    if (Countable &&
        (!Bounded || Top->Broken != Broken || Top->Returns.size() != Returns))
      Confirmed = Countable = false;

    const bool Repeats = Here;
    Here = Repeats ? Here : Start;
    const Number *Next = Expected.begin();
    for (Carried &Each : State) {
      const Term *Now = Memory.load(Each.Where, Here);
      if (Each.Step && Now->Print != *Next++ && Repeats) {
        Each.Step = nullptr;
        Confirmed = false;
      }
      // What this round made flows into what the loop leaves.
      if (!Each.Step)
        Each.Value = Now;
      if (Each.Target != Now->Target) {
        clobber(Now, /*ForGood=*/true);
        if (Region *Before = std::exchange(Each.Target, nullptr)) {
          Before->Escaped = true;
          Each.Step = nullptr;
          Confirmed = false;
        }
      }
    }
    findCarried(State, FirstChange, FirstInnerRegion, /*WithSteps=*/false);
    Here = Start;
    if (Confirmed && State.size() == Known)
      break;
    Run.Events.resize(FirstEvent);
    Top->Returns.resize(Returns);
    Top->Broken = Broken;
  }
  if (Here)
    for (const Carried &Each : State)
      forget(Each);
}

} // namespace cudalint::device
