#include "checks/device/ConflictKinds.h"

namespace cudalint::device {

/// Whether a term holds what the write's location had since the last barrier.
bool ConflictKinds::rereads(const Event &Write, const Term *Within) const {
  return Within->has(OnData) && mentions(Within, [&](const Term *Each) {
           return Each->Kind == Op::Load && Each->left() == Write.Address &&
                  Loads.contains(Each);
         });
}

/// The same, but not just as the index of something else that is loaded.
bool ConflictKinds::computesFrom(const Event &Write, const Term *Within) const {
  bool Found = false;
  walk(Within, [&](const Term *Each) {
    Found |= Each->Kind == Op::Load && Each->left() == Write.Address &&
             Loads.contains(Each);
    return Each->Kind != Op::Load;
  });
  return Found;
}

/// All threads may work out an update that only one of them stores.
bool ConflictKinds::isUnusedBy(const Touch &Reader, const Event &Write) const {
  return Run.Complete && rereads(Write, Write.Value) &&
         std::none_of(
             Reader.Access + 1, &Run.Events.back() + 1,
             [&](const Event &Later) {
               return Later.Kind != Event::Read && !Later.isBarrier() &&
                      !(Later.isAccess() && Later.object().isLocal()) &&
                      Reader.Who.mayTake(Later.When);
             });
}

/// A flag that is only ever raised, and that only tells other threads that they
/// may stop, can be seen late at no harm.
bool ConflictKinds::isStopFlag(const Event &Read, const Event &Write) const {
  const auto Uses = [&](const Term *Whole) {
    return Whole && Whole->has(OnGlobalData) &&
           mentions(Whole,
                    [&](const Term *Each) { return Each == Read.Value; });
  };
  llvm::DenseMap<const Term *, const Term *> Raised{{Read.Value, Write.Value}};
  const auto Stops = [&](const Path *When) {
    return In.Run.Memory.Make
        .rebuild(When->Whole, Raised,
                 [&](const Term *Part) {
                   return Part->has(OnGlobalData) ? nullptr : Part;
                 })
        ->is(0);
  };
  if (!Write.Value->isConstant() || Write.Value->is(0) ||
      Read.Size != Write.Size)
    return false;
  bool Tested = false;
  for (const Event &Each : Run.Events) {
    if (Each.Kind == Event::Read)
      continue;
    const bool Tests = Uses(Each.When->Whole);
    if (In.spent(10) || Uses(Each.Value) || Uses(Each.Address) ||
        (Tests && !Stops(Each.When)))
      return false;
    Tested |= Tests;
  }
  return Tested;
}

bool ConflictKinds::isHarmlessRead(const Touch &Reader, const Touch &Writer,
                                   bool OnData) {
  const Event &Read = *Reader.Access, &Write = *Writer.Access;
  const bool Shared = Read.object().isShared();
  const bool ReaderWritesToo = Reader.Who.mayTake(Write.When) &&
                               Reader.Who(Write.Address) == Writer.Address;
  if (Write.Kind == Event::Atomic)
    return !Shared || (ReaderWritesToo && (rereads(Write, Write.When->Whole) ||
                                           rereads(Write, Write.Value)));
  if (!Shared && (isUnusedBy(Reader, Write) || isStopFlag(Read, Write)))
    return true;
  // Of a struct that is copied whole, the field that changes may go unused.
  if (!Shared && (OnData || Read.Size > Write.Size))
    return true;
  // Whether the stores themselves clash is judged apart.
  return ReaderWritesToo &&
         (&Read < &Write || !OnData || Read.When->isUnder(Write.When));
}

std::optional<Conflict::Type>
ConflictKinds::classify(const Touch &First, const Touch &Second, bool OnData) {
  const Event &A = *First.Access, &B = *Second.Access;
  if (A.Kind == Event::Read || B.Kind == Event::Read) {
    const bool ReadsFirst = A.Kind == Event::Read;
    if (isHarmlessRead(ReadsFirst ? First : Second, ReadsFirst ? Second : First,
                       OnData))
      return std::nullopt;
    return Conflict::ReadAndWrite;
  }
  if (A.Kind != B.Kind)
    return Conflict::Overwrite;
  if (A.Kind == Event::Atomic)
    return Conflict::NarrowAtomics;

  const bool Same = First.Who(A.Value) == Second.Who(B.Value);
  if (rereads(A, A.Value) && rereads(B, B.Value) &&
      (!OnData || computesFrom(B, B.Value))) {
    const Term *Fact = B.Value->Kind == Op::Wrap ? B.Value->left() : B.Value;
    const bool Accumulates =
        llvm::is_contained({Op::Add, Op::Mul, Op::Xor, Op::Apply}, Fact->Kind);
    if (!Same || Accumulates)
      return Conflict::Update;
  }
  if (Same)
    return std::nullopt;
  const bool Differ = A.Value == B.Value
                          ? In.varies(A.Value, First.Who, Second.Who)
                          : !A.Value->has(OnUnknown | OnSharedData) &&
                                !B.Value->has(OnUnknown | OnSharedData);
  // To fill a slot that equals "empty" is to accept any winner.
  const auto Ranks = [&](const Term *Test) {
    return Test->Kind == Op::Less && computesFrom(B, Test);
  };
  if (Differ && mentions(B.When->Whole, Ranks))
    return Conflict::Update;
  if (Differ && (!OnData || mentions(B.Value, [&](const Term *Each) {
        return Run.Tickets.lookup(Each);
      })))
    return Conflict::Overwrite;
  return std::nullopt;
}

} // namespace cudalint::device
