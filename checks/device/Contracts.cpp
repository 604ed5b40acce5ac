// Holds the calls of CUB's collectives against their contracts.

#include "checks/device/Search.h"

namespace cudalint::device {

static bool checkBlockSize(Search &In, const Event &Call) {
  const Geometry &Shape = In.Run.Shape;
  const Dim &Wanted = Call.Contract->Threads;
  // A reduction that is told how many threads have an input needs no more.
  const bool IsSmaller = Shape.Block[0] < Wanted[0] &&
                         Shape.Block[1] == Wanted[1] &&
                         Shape.Block[2] == Wanted[2];
  const Thread Last{&In.block(), Shape.threads() - 1};
  if (Shape.BlockIsGuessed || Shape.Block == Wanted ||
      (IsSmaller && Call.IsPartial) ||
      !Assumptions(HasWork | GridBound).takes(Last, Call.When))
    return false;
  In.Found.emplace_back(
      WrongBlock{{In.witness(Call)}, Call.Name, Wanted, Shape.Block});
  return true;
}

static bool checkStorage(Search &In, const Event &Call) {
  if (!Call.Address || In.Run.Shape.threads() <= WarpSize)
    return false;
  const Thread First{&In.block(), 0};
  for (const Event &Earlier :
       llvm::reverse(llvm::ArrayRef<Event>(In.Run.Events.data(), &Call))) {
    if (!Earlier.isBarrier() && !Earlier.isHandoff())
      continue;
    if (!First.mayTake(Earlier.When))
      continue;
    Assumptions Given(AnyParameters);
    // A collective on other storage has barriers of its own.
    if (Earlier.Kind != Event::Collective || !Earlier.Address ||
        &Earlier.object() != &Call.object() ||
        First(Earlier.Address) != First(Call.Address) ||
        !Given.takes(First, Earlier.When) || !Given.takes(First, Call.When))
      return false;
    In.Found.emplace_back(ReusedStorage{
        {In.witness(Call)}, In.witness(Earlier), Call.object().Named});
    return true;
  }
  return false;
}

/// Only what reaches global memory counts, as with unwritten shared memory.
static bool checkResult(Search &In, const Event &Call) {
  if (!Call.Contract->Reduces || In.Run.Shape.threads() < 2)
    return false;
  const Thread Second{&In.block(), 1};
  const Event *End = In.Run.Events.data() + In.Run.Events.size();
  Search::Sampler Sample(limits::GlobalSamples);
  for (const Event &Store : llvm::make_range(&Call, End)) {
    if (!Store.isAccess() || Store.Kind == Event::Read ||
        !Store.object().isGlobal() || !Store.Value->has(OnExchange) ||
        !Sample.admits(Store) || In.spent(100) ||
        !Assumptions(AnyParameters).takes(Second, Store.When) ||
        !In.flowsFrom(Store.Value, Second,
                      [&](const Term *Each) { return Each == Call.Result; }))
      continue;
    In.Found.emplace_back(LoneResult{{In.witness(Store, Second)},
                                     In.witness(Call),
                                     Call.Name,
                                     Call.Kind == Event::WarpSync});
    return true;
  }
  return false;
}

void findBrokenContracts(Search &In) {
  Search::Sampler Sample(limits::GlobalSamples);
  for (const Event &Call : In.Run.Events) {
    if (!Call.Contract || !Sample.admits(Call) || In.spent(100))
      continue;
    const bool OfBlock = Call.Kind == Event::Collective;
    if ((OfBlock && (checkBlockSize(In, Call) || checkStorage(In, Call))) ||
        checkResult(In, Call))
      Sample.close(Call);
  }
}

} // namespace cudalint::device
