// The order of the warps, their block-wide and named barriers, and their groups
// of copies.

#include "checks/device/Schedule.h"

namespace cudalint::device {

Schedule::Schedule(Search &In, Scenario &Case)
    : In(In), Case(Case), Run(In.Run),
      All(llvm::divideCeil(Run.Shape.threads(), WarpSize)) {
  Search::Sampler Sample(limits::ScheduleSamples);
  for (const Event &Each : Run.Events) {
    const bool IsAccess = Each.isAccess() && Each.Kind != Event::Atomic &&
                          !Each.Volatile && !Each.Locked && !Each.Summary &&
                          Each.object().isShared() && !Each.Address->has(Lost);
    if ((!IsAccess && !Each.isBarrier() && Each.Kind < Event::Opaque) ||
        Case.takers(Each.When).Possible == Lanes{} ||
        (IsAccess && !Sample.admits(Each)))
      continue;
    if (!IsAccess)
      Sample = Search::Sampler(limits::ScheduleSamples);
    Counts |= Each.Kind >= Event::NamedArrive;
    Steps.push_back(&Each);
  }
  // Where arrivals are counted, a warp goes no further than what is known.
  unsigned Era = 0;
  for (const Event *Each : Steps) {
    Era += Each->Kind == Event::Collective ||
           (!Counts && (Each->Kind == Event::Opaque || Each->Summary));
    Eras[Each] = Era;
  }
}

void Schedule::merge(Clock &Into, const Clock &From) {
  for (const auto [Own, Other] : llvm::zip(Into, From))
    Own = std::max(Own, Other);
}

bool Schedule::lose(unsigned Id) {
  All[Id].Is = Warp::Lost;
  return false;
}

std::optional<Number> Schedule::uniform(const Term *Value, unsigned Id,
                                        uint32_t Active) {
  const Column Each = Case(Value);
  const Number First = Each[Id * WarpSize + llvm::countr_zero(Active)];
  for (; Active; Active &= Active - 1)
    if (Each[Id * WarpSize + llvm::countr_zero(Active)] != First)
      return std::nullopt;
  return isKnown(First) ? std::optional(First) : std::nullopt;
}

bool Schedule::mayClaimHangs() const {
  return !Run.UsesPeers && !Run.Shape.BlockIsGuessed && Case.isOrdinary();
}

void Schedule::report(BarrierFault Found) {
  Stopped = true;
  Found.Identity.second = Found.Kind;
  if (mayClaimHangs())
    In.Found.emplace_back(std::move(Found));
}

bool Schedule::release(NamedBarrier &Which) {
  for (const auto [Id, Each] : llvm::enumerate(All))
    if (Which.Waiting[Id]) {
      merge(Each.Knows, Which.Gathered);
      Each.Is = Warp::Running;
      ++Each.Next;
    }
  Which = {Which.First, Which.Threads, {}, {}, Which.Arrived,
           {},          Which.Gathered};
  return true;
}

/// A barrier of the whole block does not wait for warps that have finished.
bool Schedule::releaseBlock() {
  const size_t Finished = llvm::count_if(
      All, [](const Warp &Each) { return Each.Is == Warp::Finished; });
  return WholeBlock.Arrived.any() &&
         WholeBlock.Arrived.count() + Finished == All.size() &&
         release(WholeBlock);
}

bool Schedule::arriveAtNamed(unsigned Id, const Event &Next) {
  Warp &Own = All[Id];
  const uint32_t Active = Case.takers(Next.When).Possible[Id];
  NamedBarrier *Which = &WholeBlock;
  if (!Next.isBarrier() && Next.Value) {
    const std::optional<Number> Name = uniform(Next.Address, Id, Active),
                                Threads = uniform(Next.Value, Id, Active);
    if (!Name || !Threads || Named[*Name].Arrived[Id] ||
        Active != Case.takers(Run.root()).Possible[Id])
      return lose(Id);
    Which = &Named[*Name];
    BarrierFault Found{{In.witness(Next, Case.thread(Id * WarpSize))},
                       BarrierFault::TooMany,
                       "barrier " + std::to_string(int64_t(*Name)),
                       int64_t(*Threads)};
    if (Which->First)
      Found.Other = In.witness(*Which->First);
    // It could as well have taken the place of a warp in the last round.
    const bool Competes =
        Which->Former.any() && !Which->Former[Id] &&
        llvm::none_of(llvm::seq(All.size()), [&](size_t Other) {
          return Which->Former[Other] &&
                 Own.Knows[Other] >= Which->Released[Other];
        });
    if (*Threads % WarpSize != 0) {
      Found.Kind = BarrierFault::PartOfWarp;
    } else if (Which->Arrived.any() && Which->Threads != *Threads) {
      Found.Kind = BarrierFault::Disagrees;
      Found.Actual = int64_t(Which->Threads);
    } else if (Competes) {
      Found.Expected = int64_t(Which->Threads);
    }
    if (Competes || Found.Kind != BarrierFault::TooMany)
      report(std::move(Found));
    if (Which->Arrived.none())
      Which->First = &Next;
    Which->Threads = *Threads;
  }
  join(*Which, Id, Next.Kind != Event::NamedArrive);
  return Next.Kind == Event::NamedArrive;
}

void Schedule::join(NamedBarrier &Which, unsigned Id, bool Waits) {
  Which.Arrived.set(Id);
  merge(Which.Gathered, All[Id].Knows);
  if (Waits) {
    Which.Waiting.set(Id);
    All[Id].Is = Warp::Waiting;
  }
  if (&Which != &WholeBlock &&
      Number(Which.Arrived.count()) * WarpSize >= Which.Threads)
    release(Which);
}

/// A wait that may run counts as run, and likewise a commit.
void Schedule::useGroups(unsigned Id, const Event &Next, uint32_t Active) {
  for (; Active; Active &= Active - 1) {
    const unsigned Rank = Id * WarpSize + llvm::countr_zero(Active);
    Groups &Own = Queues[{Rank, Next.Via}];
    if (Next.Kind == Event::Commit) {
      ++Own.Committed;
      continue;
    }
    const Number Staying = Next.Value ? Case(Next.Value)[Rank] : 0;
    const Number Done = !Next.Value        ? Own.Done + 1
                        : isKnown(Staying) ? Own.Committed - Staying
                                           : Own.Committed;
    Own.Done = std::clamp<Number>(Done, Own.Done, Own.Committed);
    llvm::erase_if(Own.InFlight, [&](Use *Copy) {
      Copy->Wait = &Next;
      if (Copy->Group < Own.Done)
        Copy->InWarp = {Id, All[Id].Knows[Id]};
      return Copy->Group < Own.Done;
    });
  }
}

bool Schedule::step(unsigned Id, const Event &Next) {
  const Scenario::Takers &Who = Case.takers(Next.When);
  const uint32_t Active = Who.Possible[Id];

  if (!Active || Next.Kind == Event::Collective ||
      Next.Kind == Event::ClusterArrive)
    return true;
  All[Id].Knows[Id] = All[Id].Next + 1;
  Work += WarpSize;
  if (Next.isAccess()) {
    access(Id, Next, Active);
    return true;
  }
  if (Counts && (Next.Kind == Event::Opaque || Next.Summary))
    return lose(Id);
  if (Next.Kind == Event::Opaque)
    return !Next.When->Whole->has(OnThread) || lose(Id);
  if (Next.Kind == Event::Commit || Next.Kind == Event::WaitGroups) {
    useGroups(Id, Next, Active);
    if (Next.Kind == Event::Commit || Next.Via != Channel::MultiplyGroup)
      return true;
    // A wgmma is one operation of four warps, and ends for all at once.
    NamedBarrier &Group = WarpGroups[Id / GroupWarps];
    Group.Threads = Number(GroupWarps) * WarpSize;
    join(Group, Id, /*Waits=*/true);
    return false;
  }
  if (Counts && Who.Sure[Id] != Active)
    return lose(Id);
  return Next.Kind >= Event::MbarrierInit ? useMbarrier(Id, Next, Active)
                                          : arriveAtNamed(Id, Next);
}

void Schedule::explainStall() {
  std::optional<BarrierFault> Best;
  for (const auto [Id, Each] : llvm::enumerate(All)) {
    if (Each.Is == Warp::Finished)
      continue;
    if (Each.Is == Warp::Lost || Steps[Each.Next]->Kind == Event::MbarrierProbe)
      return;
    const Event &At = *Steps[Each.Next];
    // The other lanes of the warp may get ahead, and signal.
    const uint32_t Held = Case.takers(At.When).Possible[Id];
    for (const Event *Later : llvm::drop_begin(Steps, Each.Next))
      if (Later->isBarrier())
        break;
      else if (Later->Kind >= Event::Opaque &&
               Case.takers(Later->When).Possible[Id] & ~Held)
        return;
    const bool OnMbarrier = At.Kind >= Event::MbarrierInit;
    std::optional<BarrierFault> Found =
        OnMbarrier ? explainWait(Id) : std::nullopt;
    if (OnMbarrier && !Found)
      return;
    for (const auto &[Name, Which] : Named)
      if (Which.Waiting[Id])
        Found = {{In.witness(At, Case.thread(Id * WarpSize))},
                 BarrierFault::TooFew,
                 "barrier " + std::to_string(int64_t(Name)),
                 int64_t(Which.Threads),
                 int64_t(Which.Arrived.count() * WarpSize)};
    if (Found && (!Best || Found->Kind < Best->Kind))
      Best = Found;
  }
  if (Best)
    report(*Best);
}

void Schedule::run() {
  for (bool Moved = true; Moved && !Stopped;) {
    Moved = false;
    for (const auto [Id, Own] : llvm::enumerate(All)) {
      // A turn ends with a wait, so that no warp gets far ahead.
      for (bool Waited = false; Own.Is == Warp::Running && !Waited;) {
        const bool IsSpent = Work + Case.work() > limits::SearchWork;
        Run.Exhausted |= IsSpent;
        if (Stopped || IsSpent)
          return;
        if (Own.Next == Steps.size()) {
          Own.Is = Run.Complete ? Warp::Finished : Warp::Lost;
          break;
        }
        const size_t Before = Own.Next;
        const Event &Next = *Steps[Before];
        if (step(Id, Next))
          ++Own.Next;
        Moved |= Own.Next != Before || Own.Is == Warp::Waiting;
        Waited = Own.Next == Before || (Next.Kind >= Event::MbarrierWait &&
                                        Case.takers(Next.When).Possible[Id]);
      }
    }
    Moved |= releaseBlock();
    for (auto &[Address, Each] : Mbarriers)
      Moved = Moved || completePhase(Each);
  }
  if (!Stopped)
    explainStall();
}

void findHandoffFaults(Search &In) {

  if (!In.Run.handsOff())
    return;
  const size_t Before = In.Found.size();
  for (const auto Towards :
       {Scenario::Long, Scenario::Short, Scenario::Eager}) {
    Scenario Case(In.Run, Towards);
    Schedule(In, Case).run();
    In.ScheduleWork += Case.work();
    if (!Case.hasChosen() || In.Found.size() > Before)
      return;
  }
}

} // namespace cudalint::device
