// Accesses to shared memory that the clocks of a schedule leave unordered.

#include "checks/device/Schedule.h"

namespace cudalint::device {

constexpr int64_t CellBytes = 16;

void Schedule::reportEarlyRead(const Use &Copy, const Use &Read) {
  const unsigned Id = Read.Rank / WarpSize;
  for (const auto &[Address, Each] : Mbarriers)
    if (Each.Slot == Copy.ByMbarrier.Slot && Each.Repeated[Id] &&
        mayClaimHangs())
      return report(faultOf(Each, Read.Rank, *Each.Repeated[Id],
                            BarrierFault::SameParity));
  EarlyRead Found{{witness(Read)}, EarlyRead::NoWait, witness(Copy)};
  if (Copy.ByMbarrier.Count != UINT32_MAX) {
    Found.Cause = EarlyRead::NoMbarrierWait;
  } else if (Copy.Wait) {
    const bool IsCommitted =
        Copy.Group < Queues[{Copy.Rank, Copy.What->Via}].Committed;
    Found.Cause = Copy.InWarp.Count != UINT32_MAX ? EarlyRead::NoBarrier
                  : IsCommitted                   ? EarlyRead::LeftInFlight
                                                  : EarlyRead::NotCommitted;
    Found.Wait = In.witness(*Copy.Wait);
  }
  // The copying warp may be on its way to a wait that lies before the read.
  for (const Event *Each :
       llvm::drop_begin(Steps, All[Copy.Rank / WarpSize].Next))
    if (Each < Read.What && Each->Kind == Event::WaitGroups &&
        Found.Cause == EarlyRead::NoWait) {
      Found.Cause = EarlyRead::NoBarrier;
      Found.Wait = In.witness(*Each);
    }
  In.Found.emplace_back(std::move(Found));
}

/// The bytes have been filled more often than this place has read them, so the
/// read is meant for an earlier fill.
bool Schedule::isAhead(const Use &Write, const Use &Read) const {
  int Lead = 0;
  for (const Use &Each : Uses) {
    const bool Overlaps = &Each.What->object() == &Write.What->object() &&
                          Each.Begin <= std::max(Read.Begin, Write.Begin) &&
                          std::max(Read.Begin, Write.Begin) < Each.End;
    if (Overlaps && &Each != &Write && &Each != &Read)
      Lead += Each.What->Kind == Event::Write
                  ? Each.What->Via != Channel::Thread
                  : -(Each.What->At == Read.What->At && Each.Rank == Read.Rank);
  }
  return Lead > 0;
}

void Schedule::judge(const Use &Earlier, const Use &Later) {
  const bool ReadsFirst = Earlier.What->Kind == Event::Read;
  const Use &Read = ReadsFirst ? Earlier : Later,
            &Write = ReadsFirst ? Later : Earlier;
  const bool IsPlain =
      Read.What->Via == Channel::Thread && Write.What->Via == Channel::Thread;
  // Without counted barriers, the search for conflicts sees all plain accesses.
  if (IsPlain &&
      (!Counts || (Case.thread(Read.Rank).mayTake(Write.What->When) &&
                   Case(Write.What->Address)[Read.Rank] == Write.Begin)))
    return;
  const auto Site = [](const Event *Of) {
    return keyOf(Of->Calls && Of->Calls->At ? Of->Calls->At : Of->At);
  };
  unsigned &Count = Tries[{Site(Read.What), Site(Write.What)}];
  if (++Count > limits::FailedPairings ||
      !Case.allows(Earlier.Rank, Earlier.What->When, Later.Rank,
                   Later.What->When))
    return;
  Count = limits::FailedPairings;

  if (IsPlain) {
    In.Found.emplace_back(Conflict{{witness(Later)},
                                   Conflict::ReadAndWrite,
                                   Conflict::BlockBarrier,
                                   witness(Earlier),
                                   Later.What->object().Named});
    return;
  }
  if (Write.What->Via != Channel::Thread && !isAhead(Write, Read))
    return reportEarlyRead(Write, Read);
  if (!ReadsFirst && Write.What->Via == Channel::Thread)
    In.Found.emplace_back(Conflict{{witness(Later)},
                                   Conflict::ReadAndWrite,
                                   Conflict::BlockBarrier,
                                   witness(Earlier),
                                   Later.What->object().Named});
  else
    In.Found.emplace_back(Refill{{witness(Write)},
                                 witness(Read),
                                 Read.What->Via != Channel::Thread &&
                                     Read.InWarp.Count == UINT32_MAX});
}

void Schedule::access(unsigned Id, const Event &Next, uint32_t Active) {
  const Clock &Knows = All[Id].Knows;
  const Object *Memory =
      Next.object().IsDynamicShared ? nullptr : &Next.object();
  const Column Addresses = Case(Next.Address);
  std::optional<Number> Previous;
  for (; Active; Active &= Active - 1) {
    const unsigned Rank = Id * WarpSize + llvm::countr_zero(Active);
    const Number Begin = Addresses[Rank];
    const Number Size = Next.Via != Channel::Thread && Next.Result
                            ? Case(Next.Result)[Rank]
                            : Next.Size;
    if (Begin < 0 || Begin > MaxShared || Size < 1 || Size > MaxShared ||
        std::exchange(Previous, Begin) == Begin)
      continue;
    Use &Own = Uses.emplace_back(
        Use{&Next, Rank, int64_t(Begin), int64_t(Begin + Size)});
    if (Next.Via == Channel::Thread) {
      Own.InWarp = {Id, Knows[Id]};
    } else if (Next.Via != Channel::Mbarrier) {
      Groups &Queue = Queues[{Rank, Next.Via}];
      Own.Group = Queue.Committed;
      Queue.InFlight.push_back(&Own);
    } else if (const Mbarrier *On = mbarrierAt(Next.Barrier, Rank)) {
      Own.ByMbarrier = {On->Slot, On->Phase + 1};
    } else {
      continue;
    }
    for (int64_t Cell = Own.Begin / CellBytes; Cell * CellBytes < Own.End;
         ++Cell) {
      auto &Held = Cells[{Memory, Cell}];
      Work += 1 + Held.size();
      llvm::erase_if(Held, [&](const Use *Old) {
        if (Old->Begin >= Own.End || Own.Begin >= Old->End)
          return false;
        const bool IsPast = Old->InWarp.isIn(Knows) ||
                            Old->ByMbarrier.isIn(Knows) ||
                            Eras[Old->What] != Eras[&Next];
        if (!IsPast && Old->What->Kind != Next.Kind && !Stopped)
          judge(*Old, Own);
        return IsPast &&
               (Next.Kind == Event::Write ||
                (Old->What->Kind == Event::Read && Old->Rank / WarpSize == Id));
      });
      if (Held.size() < limits::CellUses)
        Held.push_back(&Own);
    }
  }
}

} // namespace cudalint::device
