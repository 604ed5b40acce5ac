#include "checks/host/Leaks.h"

namespace cudalint::host {

static bool encloses(const CallSite *Outer, const CallSite *Inner) {
  return commonCaller(Outer, Inner) == Outer;
}

/// Where a resource was made, as seen from the call that could have released
/// it.
static Place madeWithin(const Object &Resource) {
  const CallSite *Holder = Resource.LastHolder.Within;
  const CallSite *Receiver =
      Resource.ReturnedBy ? Resource.ReturnedBy->Caller : nullptr;
  Place At = Resource.Created;
  while (At.Within && ((Holder && !encloses(At.Within, Holder)) ||
                       (Receiver && !encloses(At.Within, Receiver))))
    At = {At.Within->At, At.Within->Caller};
  return At ? At : Resource.Created;
}

static bool isOutstanding(World &Memory, const Object &Resource) {
  // An allocation of no bytes gives null.
  if (Resource.resource() == api::Resource::HeapMemory ||
      Resource.bytes() == 0 || !Memory.exists(Resource) ||
      Memory.storage(Resource).Escaped)
    return false;
  const Status Own = Memory.status(Memory.pointer(Resource));
  return Own.Is == Status::Live &&
         (!Own.CreatedIf || Memory.decide(Own.CreatedIf) != false);
}

void findLeaks(World &Memory, const Value &Result, bool RunsOnce) {
  llvm::SmallVector<const Object *> Suspects;
  for (const Object *Each : Memory.Resources)
    if (isOutstanding(Memory, *Each))
      Suspects.push_back(Each);
  if (Suspects.empty())
    return;

  llvm::DenseSet<const Object *> Kept;
  const auto Keep = [&](const Value &Reached) {
    Kept.insert(Reached.target());
  };
  Memory.forEachReachable(Result, Keep);
  for (const Object &Each : Memory.objects())
    if ((!Each.Fresh || Memory.storage(Each).Escaped) && !Kept.contains(&Each))
      Memory.forEachReachable(Memory.pointer(Each), Keep);

  std::map<std::vector<const void *>, uint64_t> FirstHolder;
  for (const Object *Each : Suspects) {
    if (Kept.contains(Each))
      continue;
    const Place At = madeWithin(*Each);
    const uint64_t Holder = Each->LastHolder.Life;
    std::vector<const void *> Calls{keyOf(Each->Created.At)};
    for (const CallSite *Site = Each->Created.Within; Site && Site != At.Within;
         Site = Site->Caller)
      Calls.push_back(keyOf(Site->At));
    const auto [First, IsFirst] = FirstHolder.try_emplace(Calls, Holder);
    Memory.tell(
        &Observer::onLeak,
        {*Each, At,
         !RunsOnce || (!IsFirst && (!Holder || First->second != Holder))});
  }
}

} // namespace cudalint::host
