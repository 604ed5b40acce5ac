// Finds a thread whose access lies outside its array or buffer.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

/// An unknown bound may be just what keeps the index inside, unless it is on
/// the whole grid, and the memory is the block's or the index a constant.
unsigned assumable(const Event &Access) {
  const Object &Memory = Access.object();
  if (Memory.isGlobal() && !(Memory.Global && Access.Address->isFixed()))
    return Nothing;
  if (Memory.IsDynamicShared && Memory.bytes() == 0)
    return AnyInput & ~Uniform;
  return HasWork | GridBound;
}

/// Whether a condition says index <= bound, and the two are equal.
bool isTight(const Term *Test, bool Holds, Thread Who, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  if (Depth > MaxDepth)
    return false;
  if (Test->Kind == Op::Not)
    return isTight(Test->left(), !Holds, Who, Depth + 1);
  if (Test->Kind == Op::Both || Test->Kind == Op::Either)
    return isTight(Test->left(), Holds, Who, Depth + 1) ||
           isTight(Test->right(), Holds, Who, Depth + 1);
  return Test->Kind == Op::Less && !Holds && !Test->left()->is(0) &&
         Test->right()->has(OnThread | OnBlock | OnIteration) &&
         Who(Test->left()) == Who(Test->right());
}

Location tightGuard(const Event &Access, Thread Who) {
  for (const Path *Link = Access.When; Link->Parent; Link = Link->Parent)
    if (isTight(Link->Condition, true, Who))
      return Link->Source;
  return {};
}

/// An unknown number of rounds may be just as many as the memory has room for.
bool needsUnknownRounds(const Event &Access, Thread Who) {
  for (const Path *Link = Access.When; Link->Parent; Link = Link->Parent)
    if (Link->Why == Path::NextRound && !isKnown(Who(Link->Condition)))
      return true;
  return false;
}

/// Such a limit may be a clamp to the memory's size, as with fminf.
bool hasFloatingPointLimit(const Event &Access) {
  return mentions(Access.When->Whole, [](const Term *Test) {
    return Test->Kind == Op::Less && mentions(Test, [](const Term *Each) {
             return Each->Kind == Op::Apply && Each->Tag == FloatToInteger &&
                    !Each->has(OnData);
           });
  });
}

bool overruns(Search &In, const Event &Access, Thread Who) {
  const Object &Memory = Access.object();
  const Number Offset = Who(Access.Address);
  if (!isKnown(Offset) ||
      (Offset >= 0 && Offset + Access.Size <= *Memory.bytes()) ||
      Offset > INT64_MAX / 2 || Offset < INT64_MIN / 2 || In.spent(20) ||
      needsUnknownRounds(Access, Who) ||
      !Assumptions(assumable(Access)).takes(Who, Access.When) ||
      hasFloatingPointLimit(Access))
    return false;

  Overrun Found{{In.witness(Access, Who)}};
  Found.In = Memory.IsDynamicShared   ? Overrun::DynamicShared
             : Memory.History.empty() ? Overrun::Array
                                      : Overrun::Buffer;
  // In a guessed block only the first thread is sure to exist, and its index
  // must not change with the guess.
  if (In.Run.Shape.BlockIsGuessed && Found.In != Overrun::DynamicShared) {
    if (Who.point().Thread != Dim{} || Found.In == Overrun::Buffer)
      return false;
    Found.Identity.second = Offset;
  }
  Found.Memory = Memory.Named;
  Found.OfHost = &Memory;
  Found.Offset = Offset;
  Found.AccessSize = Access.Size;
  Found.Size = *Memory.bytes();
  Found.Shift = Memory.Shift;
  if (Offset >= 0 && Found.Size > 0)
    Found.TightGuard = tightGuard(Access, Who);
  Found.Guarded = bool(Found.TightGuard) || !In.Run.Bounds.empty();
  Found.History = Memory.History;
  Found.AllocatedIn = Memory.Created.Within;
  In.Found.emplace_back(std::move(Found));
  return true;
}

bool findOverrun(Search &In, const Event &Access) {
  const int64_t LastOffset = *Access.object().bytes() - Access.Size;
  const auto Accept = [&](Thread Who) { return overruns(In, Access, Who); };
  if (Access.Address->Bounds.High > LastOffset &&
      In.solve(Access.Address, LastOffset + 1, Accept))
    return true;
  const bool Varies =
      Access.Address->has(OnBlock) || Access.When->Whole->has(OnBlock);
  for (Evaluator *Block : In.blocksFor(In.Run.root())) {
    const Threads &Active = Block->possible(Access.When);
    const Column Offsets = (*Block)(Access.Address);
    for (unsigned Rank = 0; Rank < Block->size() && !In.spent(1); ++Rank)
      if (Active[Rank] && (Offsets[Rank] < 0 || Offsets[Rank] > LastOffset) &&
          Accept({Block, Rank}))
        return true;
    if (!Varies)
      break;
  }
  return false;
}

/// With no dynamic shared memory at all, the index does not matter.
bool findUseOfNone(Search &In, const Event &Access) {
  Event AtStart = Access;
  AtStart.Address = Access.object().Start;
  return overruns(In, AtStart, {&In.block(), 0});
}

} // namespace

void findOverruns(Search &In) {
  // The last accesses of an unrolled loop are the likeliest to be outside.
  Search::Sampler Sample(limits::OverrunSamples);
  const size_t Before = In.Found.size();
  for (const Event &Access : llvm::reverse(In.Run.Events)) {
    if (!Access.isAccess() || !Access.object().bytes() || Access.Size == 0)
      continue;
    const Object &Memory = Access.object();
    const bool HasNone = Memory.IsDynamicShared && Memory.bytes() == 0;
    const bool IsUnknown = Access.Address->has(OnData | OnUnknown);
    if (Access.Address->Bounds.within({0, *Memory.bytes() - Access.Size}) ||
        (IsUnknown && !HasNone) || !Sample.admits(Access) || In.spent())
      continue;
    if ((!IsUnknown && findOverrun(In, Access)) ||
        (HasNone && findUseOfNone(In, Access)))
      Sample.close(Access);
  }
  std::reverse(In.Found.begin() + Before, In.Found.end());
}

} // namespace cudalint::device
