// How the analysis of a root begins and ends.

#include "checks/analysis/host/Interpreter.h"

using namespace clang;

namespace cudalint::host {

// The budget grows with the root, so that a long function is read to its end.
static constexpr uint64_t RootSteps = 300'000, StepsPerNode = 200,
                          DeviceRootSteps = 10'000;

bool Interpreter::run(const FunctionDecl &Root) {
  const bool ForDevice = isDeviceOnly(Root);
  const uint64_t Size = Shared.Graph.size(Root);
  StepLimit = Budget =
      ForDevice ? DeviceRootSteps + Size * 4 : RootSteps + Size * StepsPerNode;
  WholeProgram = Root.isMain();
  DeviceRun Run;
  Device = ForDevice ? &Run : nullptr;

  World.Now.Reachable = true;
  World.Now.Device = WholeProgram
                         ? DeviceChoice{DeviceChoice::ProgramStart, 0}
                         : DeviceChoice{DeviceChoice::Unknown,
                                        World.newInteger(Integer::Lost)};
  World.PeerAccess =
      !WholeProgram && Shared.Graph.mentions(api::Action::EnablePeerAccess);
  for (Observer *Each : Shared.Observers)
    Each->watch(&World);

  Frame Outside{&Root};
  Top = &Outside;
  Invocation Start{nullptr, &Root, unknown(AST.VoidPtrTy)};
  Start.Into = unknown(AST.VoidPtrTy);
  const Value Result = enter(Root, Start);
  if (!ForDevice && World.Now.Reachable &&
      (WholeProgram || !Shared.Graph.isCalled(Root))) {
    findLeaks(Result);
    for (const Operation &Each : World.Now.Unasked.operations())
      tell(&Observer::onUnaskedLaunch, Each.At);
  }
  return ForDevice || (!Exhausted && Steps <= Budget);
}

static bool encloses(const CallSite *Outer, const CallSite *Inner) {
  while (Inner && Inner != Outer)
    Inner = Inner->Caller;
  return Inner != nullptr;
}

/// Where a resource was made, as seen from the call that could have released
/// it.
static Place madeWithin(const Object &Resource) {
  const Object *Holder = Resource.LastHolder;
  const CallSite *Receiver =
      Resource.ReturnedBy ? Resource.ReturnedBy->Caller : nullptr;
  Place At = Resource.Made;
  while (At.Within && ((Holder && !encloses(At.Within, Holder->Made.Within)) ||
                       (Receiver && !encloses(At.Within, Receiver))))
    At = {At.Within->Loc, At.Within->Caller};
  return At ? At : Resource.Made;
}

void Interpreter::findLeaks(const Value &Result) {
  SmallVector<const Object *> Suspects;
  for (const Object *Each : Resources)
    if (!Each->Escaped && Each->resource() != api::Resource::HeapMemory &&
        World.exists(*Each) && World.status(*Each).Is == Status::Live)
      Suspects.push_back(Each);
  if (Suspects.empty())
    return;

  llvm::DenseSet<const Object *> Kept;
  auto Keep = [&](const Value &Reached) { Kept.insert(Reached.Target); };
  World.forEachReachable(Result, Keep);
  for (const Object &Each : World.objects())
    if ((!Each.Fresh || Each.Escaped) && !Kept.contains(&Each))
      World.forEachReachable(Value::pointer(Each), Keep);
  llvm::erase_if(Suspects, [&](const Object *It) { return Kept.contains(It); });

  // What a program loses only once, it gives back when it ends.
  llvm::DenseMap<SourceLocation, const Object *> FirstHolder;
  for (const Object *Each : Suspects) {
    const Place At = madeWithin(*Each);
    const auto [First, IsFirst] =
        FirstHolder.try_emplace(At.Loc, Each->LastHolder);
    tell(&Observer::onLeak,
         {*Each, At,
          !WholeProgram || (!IsFirst && (!First->second ||
                                         First->second != Each->LastHolder))});
  }
}

} // namespace cudalint::host
