// Failed calls and exceptions. A call's effects count even if it fails, so an
// error path shows only what the user's own code does wrong on it.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

Value fallibleStatus(Executor &X) {
  constexpr int64_t LastCode = 999;
  return X.Device || X.Failed ? X.Make.constant(0)
                              : X.Make.symbol({0, LastCode}, OnFailure);
}

static const Term *assume(Executor &X, const Term *Whole, const Term *Failed) {
  // In every library this code says that something could not be done.
  constexpr int64_t Code = 2;
  llvm::DenseMap<const Term *, const Term *> Done;
  return X.Make.rebuild(Whole, Failed ? Done : X.OnSuccess,
                        [&](const Term *Part) -> const Term * {
                          if (!Part->has(OnFailure))
                            return Part;
                          return Part->left() ? nullptr
                                              : X.Make.constant(
                                                    Part == Failed ? Code : 0);
                        });
}

const Term *withStatuses(Executor &X, const Term *Whole) {
  return Whole->has(OnFailure) ? assume(X, Whole, X.Failed) : Whole;
}

/// Runs the rest of the program on copies of the calls under way, for a few
/// steps, and keeps nothing of it.
static void runErrorPath(Executor &X, const Term *Failed,
                         llvm::function_ref<void()> Start) {
  std::deque<Frame> Copies;
  std::deque<Scope> Scopes;
  for (const Frame *Each = X.Top; Each; Each = Each->Caller) {
    Frame *Callee = Copies.empty() ? nullptr : &Copies.back();
    Frame &Copy = Copies.emplace_back(*Each);
    Copy.Returned.clear();
    Copy.Innermost = &Scopes.emplace_back();
    if (Callee)
      Callee->Caller = &Copy;
  }
  const uint64_t Before = X.Steps;
  {
    const llvm::SaveAndRestore Now(X.Now);
    const llvm::SaveAndRestore Top(X.Top, &Copies.front());
    const llvm::SaveAndRestore Stack(X.Memory.Stack);
    const llvm::SaveAndRestore At(X.Memory.At);
    const llvm::SaveAndRestore Failing(X.Failed, Failed);
    const llvm::SaveAndRestore Left(X.LeftFailure);
    const llvm::SaveAndRestore Exhausted(X.Exhausted);
    const llvm::SaveAndRestore Tells(X.Memory.Tells, host::World::OnlyReleased);
    const llvm::SaveAndRestore Limit(
        X.StepLimit, std::min(X.StepLimit, X.Steps + limits::ErrorPathSteps));
    // What has failed may not have queued its work.
    X.Now.Queued.finishAll();
    Start();
    for (Frame &Each : Copies) {
      X.Top = &Each;
      X.Memory.Stack = Each.Site;
      runScope(X, *Each.Innermost);
      const Value Result = leave(X, Each);
      if (!X.Now.isReachable() || !Each.Caller || Each.ByLibrary)
        continue;
      Frame &Caller = *(X.Top = Each.Caller);
      X.Memory.Stack = Caller.Site;
      X.LeftFailure = true;
      Caller.Registers[Each.Call - Caller.Function->Instructions.data()] =
          Result;
      if (Each.Call->Targets[0])
        deposit(X, *Caller.Innermost, Each.Call->Targets[0].Index,
                std::exchange(X.Now, State()));
      else
        runFrom(X, Each.Call + 1);
    }
  }
  // These steps are not the root's.
  X.ErrorSteps += std::exchange(X.Steps, Before) - Before;
}

static bool affordsErrorPath(Executor &X) {
  // The second round of a loop may find what the first has left.
  constexpr unsigned Visits = 2;
  return !X.Failed && X.Memory.Tells == host::World::Everything &&
         X.ErrorSteps < limits::AllErrorPathSteps &&
         X.ErrorPaths[{X.Top->Current, X.Top->Call}]++ < Visits;
}

void followFailure(Executor &X, const Instruction &Branch,
                   const Term *Condition) {
  // A later test would find a path that took the first for a success.
  const Term *Latest = nullptr;
  walk(Condition, [&](const Term *Each) {
    if (Each->has(OnFailure) && !Each->left() && !X.Failed &&
        X.TestedStatuses.insert(Each).second &&
        (!Latest || Each->Tag > Latest->Tag))
      Latest = Each;
    return Each->has(OnFailure);
  });
  if (!Latest)
    return;
  const std::optional<bool> Holds =
      X.Memory.decide(assume(X, Condition, Latest));
  if (!Holds || Holds == X.Memory.decide(withStatuses(X, Condition)))
    return;
  const uint32_t Target = Branch.Targets[!*Holds].Index;
  if (!X.Top->Flow->OnlyQuits[Target] && affordsErrorPath(X))
    runErrorPath(X, Latest, [&] {
      deposit(X, *X.Top->Innermost, Target, std::exchange(X.Now, State()));
    });
}

void followUnseenThrow(Executor &X) {
  const ir::BlockId Pad = X.Top->Current->Targets[1];
  if (Pad && X.Top->Flow->Catches.any() && affordsErrorPath(X))
    runErrorPath(X, X.Make.constant(0), [&] {
      X.Now.Exception = {};
      unwind(X, Pad);
    });
}

/// Each exception runs the destructors on its way by itself, since what they
/// release depends on where it was thrown. Exceptions meet at a handler.
void unwind(Executor &X, ir::BlockId Pad) {
  if (!X.Device)
    Paths::end(X.Now.Taken);
  const llvm::SaveAndRestore Top(X.Top);
  const llvm::SaveAndRestore Stack(X.Memory.Stack);
  while (!Pad && X.Top->Caller && !X.Top->Function->NeverThrows) {
    Pad = X.Top->Call->Op == Opcode::Call ? X.Top->Call->Targets[1]
                                          : ir::BlockId();
    X.Now.Locals = X.Top->CallerLocals;
    X.Top = X.Top->Caller;
    X.Memory.Stack = X.Top->Site;
  }
  if (Pad && X.Top->Innermost && X.ErrorSteps < limits::AllErrorPathSteps) {
    const uint64_t Before = X.Steps, Earlier = X.ErrorSteps;
    Scope Own{Scope::Unwinding, X.Top->Innermost};
    deposit(X, Own, Pad.Index, std::exchange(X.Now, State()));
    runScope(X, Own);
    if (!X.Failed)
      X.ErrorSteps = Earlier + (X.Steps - Before);
  }
  X.Now = State();
}

Value catchException(Executor &X, TypeRef Wanted) {
  const Value Thrown = X.Now.Exception;
  const TypeRef Has = Thrown->Pointee, Class = Wanted.pointee().element();
  if (!Has)
    return X.Memory.asPointer(
        X.Memory.unseen("it is not known what was thrown"));
  return !Class || ir::derivesFrom(Has.module(), Has.id(), Class.key())
             ? Thrown
             : X.Memory.number(0);
}

} // namespace cudalint::execute
