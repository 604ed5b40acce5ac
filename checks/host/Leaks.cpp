#include "checks/host/Leaks.h"
#include "checks/symbolic/Solver.h"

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

/// Resources that one block of the heap holds are lost together, with it.
static llvm::DenseMap<const Object *, uint64_t> holdersOnHeap(World &Memory) {
  llvm::DenseMap<const Object *, uint64_t> Holders;
  for (const Object &Block : Memory.objects())
    if (Block.Is == Object::NewArray ||
        Block.resource() == api::Resource::HeapMemory)
      for (const Value &Held : Memory.valuesAt(Memory.pointer(Block)))
        Holders[Held.target()] = Block.Id + uint64_t{1};
  return Holders;
}

/// False for resources from two branches of which a run takes only one.
static bool mayBothExist(World &Memory, const Object &A, const Object &B) {
  const Term *IfA = Memory.recorded(A).CreatedIf,
             *IfB = Memory.recorded(B).CreatedIf;
  return !IfA || !IfB || decide(Memory.Now.Taken, IfA, IfB) != false;
}

/// Whether the function that made it has ended its last variable for it, and
/// has not returned it.
static bool isDroppedByMaker(const Object &Resource) {
  const CallSite *Holder = Resource.LastHolder.Within;
  return Holder && Holder->Caller && !Resource.ReturnedBy &&
         encloses(Holder, Resource.Created.Within);
}

void findLeaks(World &Memory, const Value &Result, bool RunsOnce,
               bool WasCutShort) {
  llvm::SmallVector<const Object *> Suspects;
  for (const Object *Each : Memory.Resources)
    if (isOutstanding(Memory, *Each) &&
        (!WasCutShort || isDroppedByMaker(*Each)))
      Suspects.push_back(Each);
  if (Suspects.empty())
    return;

  llvm::DenseSet<const Object *> Kept;
  const auto Keep = [&](const Value &Reached) {
    Kept.insert(Reached.target());
  };
  Memory.forEachReachable(Result, Keep);
  for (const Object &Each : Memory.objects())
    if ((!Each.Fresh || Memory.storage(Each).Escaped ||
         (WasCutShort && Each.Is == Object::Variable && Memory.exists(Each))) &&
        !Kept.contains(&Each))
      Memory.forEachReachable(Memory.pointer(Each), Keep);

  const auto OnHeap = holdersOnHeap(Memory);
  const auto HolderOf = [&](const Object *Each) {
    return OnHeap.lookup_or(Each, Each->LastHolder.Life);
  };
  std::map<std::vector<const void *>, std::vector<const Object *>> LostByPlace;
  for (const Object *Each : Suspects) {
    if (Kept.contains(Each))
      continue;
    const Place At = madeWithin(*Each);
    std::vector<const void *> Calls{keyOf(Each->Created.At)};
    for (const CallSite *Site = Each->Created.Within; Site && Site != At.Within;
         Site = Site->Caller)
      Calls.push_back(keyOf(Site->At));
    std::vector<const Object *> &Earlier = LostByPlace[Calls];
    const auto IsAnotherLoss = [&](const Object *Other) {
      return (!HolderOf(Each) || HolderOf(Each) != HolderOf(Other)) &&
             mayBothExist(Memory, *Other, *Each);
    };
    Memory.tell(&Observer::onLeak,
                {*Each, At, !RunsOnce || llvm::any_of(Earlier, IsAnotherLoss)});
    Earlier.push_back(Each);
  }
}

} // namespace cudalint::host
