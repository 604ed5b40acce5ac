// A loop's first rounds are unrolled. One more stands for all the rest, with
// each counter at its value so far plus an unknown number of steps.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using device::Event;

namespace {

/// A variable that changes from round to round, by Step if that is known.
struct Carried : Difference {
  const Term *Step = nullptr;
  /// The object that it points into in every round, if there is one.
  const Object *Target = nullptr;
};

/// Once false for a counter, false for all later values of it.
bool isBound(const Term *Condition) {
  if (Condition->Kind == Op::Both)
    return isBound(Condition->left()) && isBound(Condition->right());
  return (Condition->Kind == Op::Not ? Condition->left() : Condition)->Kind ==
         Op::Less;
}

class LoopRunner {
public:
  LoopRunner(Executor &X, const Loop &Which)
      : X(X), Which(Which),
        Own{.Is = Scope::Round, .Outer = X.Top->Innermost, .Of = &Which} {}
  void run();

private:
  /// How much had been written down at some point.
  struct Mark {
    size_t Exits, Events, Findings, Launches;
  };

  void runRound();
  bool unrolls() const;
  bool holdsBarrier() const;
  bool isPipeline() const;
  bool polls(const Term *Test) const;
  Mark mark() const;
  void rollBack(const Mark &To);
  bool staysAgain();
  void findCarried(const State &Last, const State &BeforeLast);
  void summarise();
  bool trySummary(bool &Countable);
  void leaveSummary(size_t FirstExit);
  Value get(const Difference &Where) const;
  void set(const Difference &Where, const Value &To);
  void forget(const Carried &Each);

  Executor &X;
  const Loop &Which;
  Scope Own;
  const Path *Entry = X.Now.Taken;
  const uint64_t FirstStep = X.Steps;
  const Mark Start = mark();
  llvm::SmallVector<Carried> Changing;
};

LoopRunner::Mark LoopRunner::mark() const {
  return {Own.Exits.size(), X.trace() ? X.trace()->Events.size() : 0,
          X.Shared.Findings.size(), X.Shared.Kernels.size()};
}

void LoopRunner::rollBack(const Mark &To) {
  Own.Exits.erase(Own.Exits.begin() + To.Exits, Own.Exits.end());
  if (X.trace())
    X.trace()->Events.resize(To.Events);
  X.Shared.Findings.truncate(To.Findings);
  X.Shared.Kernels.truncate(To.Launches);
}

/// Leaves the state that comes round to the header again.
void LoopRunner::runRound() {
  Own.Tests.clear();
  Own.Pending[Which.Header].push_back(std::exchange(X.Now, State()));
  runScope(X, Own);
  for (State &Each : Own.Repeating) {
    std::swap(X.Now, Each);
    for (const uint32_t Temporary : Which.Temporaries)
      endLocal(X, Temporary);
    std::swap(X.Now, Each);
  }
  joinAll(X, Own.Repeating);
}

bool LoopRunner::holdsBarrier() const {
  return llvm::any_of(
      llvm::ArrayRef(X.trace()->Events).drop_front(Start.Events),
      [&](const Event &Each) {
        return Each.isBarrier() ||
               (Each.Kind == Event::WarpSync &&
                (Each.Value || !Each.IsImplied)) ||
               (X.Steps - FirstStep < limits::SharedLoopSteps &&
                Each.isAccess() && Each.object().isShared());
      });
}

bool LoopRunner::isPipeline() const {
  return llvm::any_of(
      llvm::drop_begin(X.trace()->Events, Start.Events), [](const Event &Each) {
        return Each.Kind == Event::Commit || Each.Kind >= Event::NamedArrive;
      });
}

/// Whether a test of the loop waits for other threads. What was read before the
/// loop began cannot change, even if it is volatile.
bool LoopRunner::polls(const Term *Test) const {
  if (!Test->has(OnHandshake))
    return false;
  llvm::DenseSet<const Term *> Reread;
  for (const Event &Each : llvm::drop_begin(X.trace()->Events, Start.Events))
    if (Each.Volatile || Each.Kind == Event::Atomic ||
        Each.Kind == Event::PeerAccess)
      Reread.insert(Each.Address);
  return mentions(Test, [&](const Term *Each) {
    return Each->has(OnHandshake) &&
           (!Each->left() ||
            (Each->Kind == Op::Load && Reread.contains(Each->left())));
  });
}

bool LoopRunner::unrolls() const {
  const uint64_t Steps = X.Steps - FirstStep;
  const unsigned Rounds = Own.Rounds;
  if (X.trace()) {
    // A ring of stages has to come round, whatever the count may be.
    if (Rounds < limits::PipelineRounds && X.Steps < limits::PipelineSteps &&
        !X.Device->Summarising && isPipeline() &&
        !X.Now.Taken->Condition->has(OnUnknown))
      return true;
    if (Rounds >= limits::TraceRounds || Steps > limits::SynchronisingLoopSteps)
      return false;
    return Rounds < limits::UncountedRounds ||
           (!X.Memory.Branches
                 .relative(X.Now.Taken, commonAncestor(X.Now.Taken, Entry))
                 ->has(Symbolic | OnBlock) &&
            (Steps < limits::PlainLoopSteps || holdsBarrier()));
  }
  if (X.Device || X.Steps > X.Budget / 2)
    return false;
  const bool IsCounted = Own.Exits.empty() && Rounds < limits::CountedRounds;
  if (!Which.LeadsToCuda)
    return IsCounted && Steps < limits::PlainLoopSteps;
  return Rounds < limits::UncountedRounds || (IsCounted && X.LoopDepth == 1);
}

/// Tries the condition with no effect, for a loop that was unrolled just to its
/// end.
bool LoopRunner::staysAgain() {
  if (!Which.Exit || Which.TestsLast)
    return true;
  State Before = X.Now;
  const Mark Untried = mark();
  const llvm::SaveAndRestore Probing(Own.Probing, true);
  runRound();
  if (!Own.Stayed && !X.Now.isReachable())
    return false;
  rollBack(Untried);
  X.Now = std::move(Before);
  return true;
}

Value LoopRunner::get(const Difference &Where) const {
  if (Where.In)
    return X.Memory.read(X.Memory.pointer(*Where.In), Where.Size, Where.Offset);
  const Value *Held = X.Now.Locals.find(Where.Offset);
  return Held ? *Held : X.Make.undefined();
}

void LoopRunner::set(const Difference &Where, const Value &To) {
  if (Where.In)
    X.Memory.store(X.Memory.plus(X.Memory.pointer(*Where.In), Where.Offset),
                   Where.Size, To);
  else if (X.Now.Locals.find(Where.Offset))
    X.Now.Locals.change(Where.Offset, [] { return Value(); }) = To;
}

void LoopRunner::forget(const Carried &Each) {
  const Term *Unknown = X.Device ? X.Make.unknown(X.Make.offset(Each.After.Is))
                                 : X.Memory.lost("it changes in a loop");
  if (Each.Target)
    return set(Each,
               X.Memory.with({X.Make.add(X.Make.base(*Each.Target), Unknown),
                              Each.After.From},
                             [](Provenance &New) { New.Chosen = nullptr; }));
  if (!holdsPointer(Each.Before) && !holdsPointer(Each.After))
    return set(Each, Unknown);
  set(Each, X.Memory.resolve(X.Memory.choose(X.Make.truth(Unknown), Each.Before,
                                             Each.After)));
}

/// What the last round changed. An element that only it wrote stays as it is.
void LoopRunner::findCarried(const State &Last, const State &BeforeLast) {
  llvm::SmallVector<Difference> Earlier;
  if (BeforeLast.isReachable()) {
    const llvm::SaveAndRestore Then(X.Now, Last);
    X.Memory.forEachChange(
        BeforeLast, [&](const Difference &Each) { Earlier.push_back(Each); });
  }
  X.Memory.forEachChange(Last, [&](const Difference &Each) {
    const bool Repeats =
        BeforeLast.isReachable()
            ? llvm::any_of(
                  Earlier,
                  [&](const Difference &Other) { return Other.isAt(Each); })
            : Each.In && Each.In->Named && !Each.In->Named.Type.isArray();
    if (Each.In && !Repeats)
      return;
    Carried &Added = Changing.emplace_back(Carried{Each});
    const Term *Before = withStatuses(X, Each.Before.Is),
               *After = withStatuses(X, Each.After.Is);
    Added.After.Is = After;
    if (Before->Target != After->Target ||
        (!After->Target &&
         (holdsPointer(Each.Before) || holdsPointer(Each.After))))
      return;
    Added.Target = After->Target;
    if (After->has(OnUnknown) || Each.Before.isUndefined() ||
        !llvm::is_contained({Op::Constant, Op::Add, Op::Wrap}, After->Kind))
      return;
    const Number Distance = minus(After->Fingerprint, Before->Fingerprint);
    Added.Step = isKnown(Distance) ? X.Make.constant(Distance)
                                   : X.Make.subtract(X.Make.offset(After),
                                                     X.Make.offset(Before));
  });
}

/// Runs the round that stands for the rest. False if it does not bear out what
/// was assumed of each variable, which is then assumed no more.
bool LoopRunner::trySummary(bool &Countable) {
  // The host's counters are taken not to wrap around.
  const Number Most = Number(1) << (X.trace() ? 40 : 30);
  const Term *Rounds = Countable ? X.Make.iteration(Most)
                                 : X.Make.symbol({0, Huge}, OnIteration);
  llvm::SmallVector<Number> Expected;
  for (const Carried &Each : Changing) {
    if (!Each.Step) {
      forget(Each);
      continue;
    }
    const Term *Counter =
        X.Make.add(Each.After.Is, X.Make.multiply(Rounds, Each.Step));
    set(Each, X.Memory.with({Counter, Each.After.From}, [](Provenance &New) {
      New.Chosen = nullptr;
      New.Divided = nullptr;
    }));
    Expected.push_back(plus(Counter->Fingerprint, Each.Step->Fingerprint));
  }
  const State Assumed = X.Now;
  const size_t FirstExit = Own.Exits.size();
  if (X.Device)
    X.Device->BeforeTest = X.Now.Taken;
  runRound();
  if (X.Device)
    X.Device->BeforeTest = nullptr;

  bool Confirmed = true;
  // A search may choose the round only if the condition alone ends the loop.
  if (X.trace() && Countable) {
    const Term *Holds = X.Make.constant(1);
    for (const Term *Each : Own.Tests)
      Holds = X.Make.both(Holds, Each);
    Confirmed = Countable =
        isBound(Holds) && !Holds->has(Lost) &&
        mentions(Holds, [&](const Term *Each) { return Each == Rounds; }) &&
        llvm::all_of(llvm::drop_begin(Own.Exits, FirstExit),
                     [](const Exit &Each) { return Each.ByTest; });
  }
  if (!X.Now.isReachable())
    return Confirmed;
  const Number *Next = Expected.begin();
  for (Carried &Each : Changing) {
    const Value Left = get(Each);
    const bool Strays = Each.Target && Left.target() != Each.Target;
    if ((Each.Step && withStatuses(X, Left.Is)->Fingerprint != *Next++) ||
        Strays) {
      Each.Step = nullptr;
      Confirmed = false;
    }
    if (Strays) {
      Each.Before = Left;
      Each.Target = nullptr;
    }
  }
  X.Memory.forEachChange(Assumed, [&](const Difference &Each) {
    if (withStatuses(X, Each.Before.Is) == withStatuses(X, Each.After.Is) ||
        llvm::any_of(Changing,
                     [&](const Carried &Other) { return Other.isAt(Each); }))
      return;
    const Object *Target = Each.Before.target() == Each.After.target()
                               ? Each.After.target()
                               : nullptr;
    Changing.push_back({Each, nullptr, Target});
    // Nothing can have relied on what had no value.
    Confirmed &= Each.Before.isUndefined();
  });
  return Confirmed;
}

/// The rounds that go on come out by one of the exits in the end.
void LoopRunner::leaveSummary(size_t FirstExit) {
  const auto Summarised = [&] {
    return llvm::drop_begin(Own.Exits, FirstExit);
  };
  if (X.Now.isReachable()) {
    for (Exit &Each : Summarised()) {
      std::swap(X.Now, Each.Was);
      X.Memory.takeIndexedWrites(Each.Was);
      std::swap(X.Now, Each.Was);
    }
    auto Way = llvm::find_if(Summarised(),
                             [](const Exit &Each) { return Each.ByTest; });
    if (Way != Own.Exits.end()) {
      X.Now.Taken = X.Memory.Branches.join(Way->Was.Taken, X.Now.Taken);
      Way->Was = X.Now;
    } else if (Which.Exit) {
      Own.Exits.push_back({Which.Exit.Index, X.Now, true});
    } else if (FirstExit < Own.Exits.size()) {
      State &Last = Own.Exits[FirstExit].Was;
      Last.Taken = X.Memory.Branches.join(Last.Taken, X.Now.Taken);
    }
  }
  for (Exit &Each : Summarised()) {
    std::swap(X.Now, Each.Was);
    for (Carried Variable : Changing) {
      const Value Left = get(Variable);
      // What the last round made flows into what the loop leaves.
      Variable.After = Left;
      const bool IsSettled =
          !Variable.Target &&
          (holdsPointer(Left) ||
           (!X.Device && !Variable.Step &&
            withStatuses(X, Left.Is)->isConstant() && Left.Is->has(OnFailure)));
      if (!IsSettled && !(Variable.Step && Variable.Step->is(0)) &&
          (!Variable.In || X.Memory.exists(*Variable.In)))
        forget(Variable);
    }
    std::swap(X.Now, Each.Was);
  }
}

void LoopRunner::summarise() {
  const State Before = X.Now;
  const Mark Untried = mark();
  bool Countable =
      !X.trace() ||
      (Which.Exit && !Which.TestsLast &&
       llvm::all_of(Own.Exits, [](const Exit &Each) { return Each.ByTest; }));
  if (X.Device)
    ++X.Device->Summarising;
  for (unsigned Attempt = 1; !trySummary(Countable) && X.Steps <= X.StepLimit;
       ++Attempt) {
    if (Attempt == limits::SummaryAttempts && !X.trace())
      break;
    rollBack(Untried);
    X.Now = Before;
    if (Attempt == limits::SummaryAttempts) {
      X.trace()->Complete = false;
      X.StepLimit = 0;
    }
  }
  if (X.Device)
    --X.Device->Summarising;
  if (X.Steps <= X.StepLimit)
    leaveSummary(Untried.Exits);
}

void LoopRunner::run() {
  const llvm::SaveAndRestore Nesting(X.LoopDepth, X.LoopDepth + 1);
  State Last, BeforeLast;
  do {
    BeforeLast = std::exchange(Last, X.Now);
    runRound();
    ++Own.Rounds;
  } while (X.Now.isReachable() && unrolls());
  if (X.Now.isReachable() && staysAgain()) {
    findCarried(Last, BeforeLast);
    summarise();
  } else if (X.trace()) {
    makeWaitOfProbe(X, Start.Events);
  }
  const bool Waits =
      X.trace() && llvm::any_of(Own.Exits, [&](const Exit &Each) {
        return polls(X.Memory.Branches.relative(
            Each.Was.Taken, commonAncestor(Each.Was.Taken, Entry)));
      });
  if (Waits) {
    X.Now.Taken = Entry;
    emit(X, Event::Opaque, X.Memory.At);
    X.Device->Locked = true;
  }
  X.Now = State();
  for (Exit &Each : Own.Exits)
    deposit(X, *Own.Outer, Each.Target, std::move(Each.Was));
}

} // namespace

void runLoop(Executor &X, const Loop &Which) { LoopRunner(X, Which).run(); }

} // namespace cudalint::execute
