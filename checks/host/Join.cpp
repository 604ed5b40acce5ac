// Where two paths meet: the runtime's part.

#include "checks/host/World.h"
#include "checks/symbolic/Solver.h"

namespace cudalint::host {

namespace {

/// One of the two paths that meet.
struct Side {
  const State &Was;
  const Term *Taken;

  const Status &status(unsigned Id) const {
    static const Status Untouched;
    const Status *Known = Was.Statuses.find(Id);
    return Known ? *Known : Untouched;
  }
  bool lacks(const Object &Which) const {
    return Which.Fresh && !Was.Objects.find(Which.Id);
  }
};

const Term *endedIf(const Status &Own, Terms &Make) {
  return Own.Is == Status::Live ? Make.constant(0)
         : Own.EndedIf          ? Own.EndedIf
                                : Make.constant(1);
}

Status joinStatus(const Object &Which, const Side &A, const Side &B,
                  Terms &Make, const Path *Joined) {
  const Status &First = A.status(Which.Id), &Second = B.status(Which.Id);
  const auto CreatedIf = [&](const Side &On) {
    const Term *Own = On.status(Which.Id).CreatedIf;
    return On.lacks(Which) ? Make.constant(0) : Own ? Own : Make.constant(1);
  };
  const bool FirstLeads =
      B.lacks(Which) || (!A.lacks(Which) && Second.Is == Status::Live);
  Status Result = FirstLeads ? First : Second;
  const Term *Exists = Make.select(A.Taken, CreatedIf(A), CreatedIf(B));
  Result.CreatedIf = Exists->isConstant() ? nullptr : Exists;
  if (A.lacks(Which) || B.lacks(Which))
    return Result;

  if (const Term *Then = endedIf(First, Make), *Else = endedIf(Second, Make);
      Then != Else) {
    Result.EndedIf = Make.select(A.Taken, Then, Else);
    Result.Since = Joined;
    // What looks like cleaning up and going on may be cleaning up and dying.
    for (const Side *Each : {&A, &B})
      if (const Status &Own = Each->status(Which.Id);
          Own.Is != Status::Live && Each->Was.LastUnseen > Own.EndedWhen &&
          A.Was.LastUnseen != B.Was.LastUnseen)
        Result.Is = Status::Doubtful;
  }
  if (First.Is == Status::Doubtful ||
      (First.Is != Second.Is && First.Is != Status::Live &&
       Second.Is != Status::Live))
    Result.Is = Status::Doubtful;
  if (!First.Discarded || !Second.Discarded)
    Result.Discarded = Result.Reused = {};
  Result.Inspected = First.Inspected || Second.Inspected;
  Result.Registered = First.Registered || Second.Registered;
  if (!Result.SharedAt)
    Result.SharedAt = First.SharedAt ? First.SharedAt : Second.SharedAt;
  const Status &Filled = First.FilledOn ? First : Second;
  Result.FilledOn = Filled.FilledOn;
  Result.FilledAt = Filled.FilledAt;
  if (First.FilledOn && Second.FilledOn &&
      First.FilledOn->Ordinal->Fingerprint !=
          Second.FilledOn->Ordinal->Fingerprint)
    Result.FilledOn->By = DeviceChoice::Unknown;
  return Result;
}

} // namespace

void World::join(State Other) {
  if (!Other.isReachable())
    return;
  if (!Now.isReachable()) {
    Now = std::move(Other);
    return;
  }
  const State Mine = Now;
  const unsigned CommonDepth = commonAncestor(Mine.Taken, Other.Taken)->Depth;
  const Term *Guard = Memory::join(Other);
  const Side A{Mine, Guard}, B{Other, Make.negate(Guard)};
  Mine.Statuses.forEachDifference(Other.Statuses, [&](unsigned Id) {
    changeStatus(objects()[Id]) =
        joinStatus(objects()[Id], A, B, Make, Now.Taken);
  });
  Now.Queued = Work::join(Mine.Queued, Other.Queued, Guard, CommonDepth, Make);
  Now.Unasked =
      Work::join(Mine.Unasked, Other.Unasked, Guard, CommonDepth, Make);
  if (Mine.Device.Ordinal != Other.Device.Ordinal) {
    // A guard that switches only if it must leaves the same device either way.
    const Term *Same =
        Make.binary(Op::Equal, Mine.Device.Ordinal, Other.Device.Ordinal);
    if (symbolic::decide(Other.Taken, Same) != true) {
      if (symbolic::decide(Mine.Taken, Same) == true)
        Now.Device = Other.Device;
      else
        forgetDevice();
    }
  }
  Now.Captures = std::max(Mine.Captures, Other.Captures);
  Now.Messages =
      Work::join(Mine.Messages, Other.Messages, Guard, CommonDepth, Make);
  Now.Groups = std::min(Mine.Groups, Other.Groups);
  if (Other.Grouped.size() > Mine.Grouped.size())
    Now.Grouped = Other.Grouped;
  llvm::erase_if(Now.Closed, [&](const Mapping &Each) {
    return !llvm::is_contained(Other.Closed, Each);
  });
  Now.PeerAccess |= Other.PeerAccess;
  Now.LastUnseen = std::max(Mine.LastUnseen, Other.LastUnseen);
  if (!Other.Capturing)
    Now.Capturing.reset();
  else if (Now.Capturing)
    for (const Queue &Each : Other.Capturing->Forks)
      if (!Now.Capturing->includes(Each))
        Now.Capturing->Forks.push_back(Each);
  if (!(Mine.Exception->Pointee == Other.Exception->Pointee))
    Now.Exception = {};
}

} // namespace cudalint::host
