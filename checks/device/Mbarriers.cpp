// The phases of mbarriers in a schedule, and why one may never end.

#include "checks/device/Schedule.h"

namespace cudalint::device {

/// All arrays in dynamic shared memory coincide.
static std::pair<unsigned, Number> placeOf(const Term *Address, Number Offset) {
  return {Address->Target->IsDynamicShared ? UINT_MAX : Address->Target->Id,
          Offset};
}

Schedule::Mbarrier *Schedule::mbarrierAt(const Term *Address, unsigned Rank) {
  if (!Address || !Address->Target)
    return nullptr;
  const auto Found = Mbarriers.find(placeOf(Address, Case(Address)[Rank]));
  return Found == Mbarriers.end() ? nullptr : &Found->second;
}

static std::string nameOf(const Search &In, Event Of, Thread Who) {
  Of.Kind = Event::Write;
  return In.witness(Of, Who).Element;
}

BarrierFault Schedule::faultOf(const Mbarrier &On, unsigned Rank,
                               const Event &At, BarrierFault::Type Kind) const {
  return {{In.witness(At, Case.thread(Rank))},
          Kind,
          nameOf(In, *On.Init, Case.thread(On.InitRank)),
          int64_t(On.Expected),
          int64_t(On.Expected - On.Pending),
          In.witness(*On.Init),
          /*IsMbarrier=*/true};
}

bool Schedule::initialise(unsigned Rank, const Event &Next) {
  const unsigned Id = Rank / WarpSize;
  const Number Count = Case(Next.Value)[Rank];
  const Mbarrier *Old = mbarrierAt(Next.Address, Rank);
  if (Old && Old->Init == &Next)
    return true;
  if (Old || !isKnown(Count) || Count < 1 ||
      Mbarriers.size() == limits::Mbarriers)
    return lose(Id);
  Mbarriers.emplace(placeOf(Next.Address, Case(Next.Address)[Rank]),
                    Mbarrier{&Next, unsigned(Warps + Mbarriers.size()), Rank,
                             Stamp{Id, All[Id].Knows[Id]}, Count, Count});
  return true;
}

bool Schedule::completePhase(Mbarrier &Of) {
  if (Of.Pending > 0 || (!Of.HasUnsized && Of.Announced != Of.Brought))
    return false;
  Of.Gathered[Of.Slot] = ++Of.Phase;
  Of.Released = Of.Gathered;
  Of.HadCopies = Of.HasCopies;
  Of.Pending = Of.Expected;
  Of.Announced = Of.Brought = 0;
  Of.HasCopies = Of.HasUnsized = false;
  return true;
}

bool Schedule::arrive(Mbarrier &On, unsigned Rank, const Event &Next,
                      Number Count) {
  const unsigned Id = Rank / WarpSize;
  const Clock &Knows = All[Id].Knows;
  if (!isKnown(Count))
    return lose(Id);
  if (On.Pending == 0 && !completePhase(On))
    return false;
  // An arrival that does not come after the last phase could have been in it.
  const bool ComesAfter =
      Knows[On.Slot] >= On.Phase ||
      (!On.HadCopies && llvm::all_of(llvm::seq(Warps), [&](unsigned Other) {
        return Knows[Other] >= On.Released[Other];
      }));
  if ((Count > On.Pending || !ComesAfter) && !On.Excess) {
    On.Excess = faultOf(On, Rank, Next, BarrierFault::TooMany);
    if (On.IsAwaited)
      report(*On.Excess);
  }
  On.Pending = std::max<Number>(On.Pending - Count, 0);
  if (Next.Kind == Event::MbarrierDrop)
    On.Expected = std::max<Number>(On.Expected - Count, 1);
  On.ArrivedIn[Id] = On.Phase;
  On.Arrival = &Next;
  merge(On.Gathered, Knows);
  return true;
}

bool Schedule::bring(Mbarrier &On, unsigned Rank, const Event &Next) {
  const Number Bytes = Next.Value ? Case(Next.Value)[Rank] : Huge;
  const bool Announces = Next.Kind == Event::ExpectBytes;
  if (Announces && On.Pending == 0 && !completePhase(On))
    return false;
  // With no sizes to go by, it may belong to the phase that has just ended.
  if (!Announces && !isKnown(Bytes) && !On.Announced &&
      All[Rank / WarpSize].Knows[On.Slot] < On.Phase)
    return lose(Rank / WarpSize);
  On.HasCopies = true;
  On.HasUnsized |= !isKnown(Bytes) && !Announces;
  Number &Total = Announces ? On.Announced : On.Brought;
  Total = plus(Total, Bytes);
  // Two unknown sizes may well be the same.
  On.HasUnsized |= !Announces && !isKnown(On.Announced);
  if (Announces)
    On.Announcement = &Next;
  return true;
}

bool Schedule::wait(Mbarrier &On, unsigned Rank, const Event &Next) {
  const unsigned Id = Rank / WarpSize;
  const Number Parity = Next.Value ? Case(Next.Value)[Rank] : On.ArrivedIn[Id];
  if (!isKnown(Parity))
    return lose(Id);
  On.IsAwaited = true;
  if (On.Excess)
    report(*On.Excess);
  if ((Parity & 1) == (On.Phase & 1))
    return false;
  // A probe and the wait after it name one phase.
  On.Repeated[Id] = On.Parity[Id] == bool(Parity & 1) ? &Next : nullptr;
  if (Next.Kind == Event::MbarrierWait)
    On.Parity[Id] = Parity & 1;
  merge(All[Id].Knows, On.Released);
  return true;
}

bool Schedule::useMbarrier(unsigned Id, const Event &Next, uint32_t Active) {
  // The lanes that use one barrier act as one.
  llvm::SmallMapVector<Mbarrier *, std::pair<unsigned, Number>, 1> Used;
  for (uint32_t Left = Active; Left; Left &= Left - 1) {
    const unsigned Rank = Id * WarpSize + llvm::countr_zero(Left);
    if (!Next.Address->Target || !isKnown(Case(Next.Address)[Rank]))
      return lose(Id);
    if (Next.Kind == Event::MbarrierInit) {
      if (!initialise(Rank, Next))
        return false;
      continue;
    }
    Mbarrier *On = mbarrierAt(Next.Address, Rank);
    if (!On)
      return false;
    if (!On->Initialised.isIn(All[Id].Knows) && !Run.Shape.BlockIsGuessed) {
      Conflict Found{{In.witness(Next, Case.thread(Rank))},
                     Conflict::ReadAndWrite,
                     Conflict::BlockBarrier,
                     In.witness(*On->Init, Case.thread(On->InitRank)),
                     Next.object().Named};
      Found.Where.Element = Found.Other.Element =
          nameOf(In, Next, Case.thread(Rank));
      Found.Where.Verb = "uses";
      Found.Other.Verb = "initialises";
      In.Found.emplace_back(std::move(Found));
      Stopped = true;
      return false;
    }
    Number &Sum = Used.try_emplace(On, Rank, 0).first->second.second;
    if (Next.Kind == Event::CopyArrive) {
      for (Use *Copy : Queues[{Rank, Channel::CopyGroup}].InFlight)
        if (Copy->ByMbarrier.Count == UINT32_MAX)
          Copy->ByMbarrier = {On->Slot, On->Phase + 1};
    } else if (Next.Kind == Event::ExpectBytes ||
               Next.Kind == Event::BringBytes) {
      if (!bring(*On, Rank, Next))
        return Left == Active ? false : lose(Id);
    } else if (Next.Value) {
      Sum = plus(Sum, Case(Next.Value)[Rank]);
    }
  }
  for (const auto &[On, Lane] : Used) {
    const bool Arrives =
        Next.Kind == Event::MbarrierArrive || Next.Kind == Event::MbarrierDrop;
    if (Arrives && !arrive(*On, Lane.first, Next, Lane.second))
      return Used.size() > 1 && lose(Id);
    if (Arrives && !On->HasCopies)
      completePhase(*On);
    if (Next.Kind >= Event::MbarrierWait && !wait(*On, Lane.first, Next))
      return false;
  }
  return true;
}

std::optional<BarrierFault> Schedule::explainWait(unsigned Id) {
  const Event &At = *Steps[All[Id].Next];
  const unsigned Rank =
      Id * WarpSize + llvm::countr_zero(Case.takers(At.When).Possible[Id]);
  const Mbarrier *On = mbarrierAt(At.Address, Rank);
  if (!On || !isKnown(On->Announced) || !isKnown(On->Brought))
    return std::nullopt;
  BarrierFault Found = faultOf(*On, Rank, At, BarrierFault::NoArrival);
  if (On->Pending == 0) {
    Found.Kind = BarrierFault::Bytes;
    Found.Expected = int64_t(On->Announced);
    Found.Actual = int64_t(On->Brought);
    Found.Other = On->Announcement ? In.witness(*On->Announcement) : Witness();
  } else if (At.Value && On->Parity[Id] == bool(Case(At.Value)[Rank] & 1)) {
    Found.Kind = BarrierFault::SameParity;
  } else if (On->Pending < On->Expected) {
    Found.Kind = BarrierFault::TooFew;
  }
  return Found;
}

} // namespace cudalint::device
