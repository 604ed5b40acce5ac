// Where two paths meet, what differs between them becomes unknown.

#include "checks/analysis/host/Memory.h"

namespace cudalint::host {

class Memory::Merger {
public:
  Merger(Memory &World, const State &Other, bool Generalising)
      : World(World), Mine(World.Now), Other(Other), Generalising(Generalising),
        Common(Path::common(Mine.Taken, Other.Taken)) {}

  void run() {
    Mine.Objects.forEachDifference(
        Other.Objects, [&](unsigned Id) { mergeObject(World.Objects[Id]); });
    State &Now = World.Now;
    Now.Queued = Work::join(Mine.Queued, Mine.Taken, Other.Queued, Other.Taken,
                            Common.depth());
    Now.Unasked = Work::join(Mine.Unasked, Mine.Taken, Other.Unasked,
                             Other.Taken, Common.depth());
    Now.Taken = Common;
    if (!(Mine.Device.Ordinal == Other.Device.Ordinal))
      Now.Device = {DeviceChoice::Unknown, World.newInteger(Integer::Lost)};
    Now.MayCapture |= Other.MayCapture;
    if (!Other.Capturing)
      Now.Capturing.reset();
  }

private:
  void mergeObject(const Object &Which) {
    const Status &A = World.status(Mine, Which),
                 &B = World.status(Other, Which);
    if (Which.Fresh && !Other.Objects.find(Which.Id))
      return;
    if (Which.Fresh && !Mine.Objects.find(Which.Id)) {
      if (!Generalising)
        World.change(Which) = B;
      return;
    }
    Status &Joined = World.change(Which);
    if (A.Is != B.Is)
      Joined.Is = Status::Doubtful;
    if (!A.FilledOn || !B.FilledOn)
      Joined.FilledOn = A.FilledOn ? A.FilledOn : B.FilledOn;
    else if (!(A.FilledOn->Ordinal == B.FilledOn->Ordinal))
      Joined.FilledOn->By = DeviceChoice::Unknown;
    mergeContents(Which, A.Bytes, B.Bytes);
  }

  void mergeContents(const Object &Which, const Contents &A,
                     const Contents &B) {
    llvm::SmallVector<const Cell *, 8> Differing;
    auto Collect = [&](const Contents &From, const Contents &Unless) {
      for (const Cell &Each : From.cells())
        if (llvm::none_of(Unless.cells(), [&](const Cell &Twin) {
              return Twin.Stamp == Each.Stamp && Twin.Where == Each.Where;
            }))
          Differing.push_back(&Each);
    };
    Collect(A, B);
    Collect(B, A);

    // Vague writes go first, so that they do not hide the exact ones.
    auto IsExact = [](const Cell *Each) {
      return !Each->Uniform && Each->Where.Offset.constant();
    };
    llvm::SmallVector<Region, 8> Done;
    for (const bool Exact : {false, true})
      for (const Cell *Each : Differing) {
        if (IsExact(Each) != Exact || llvm::is_contained(Done, Each->Where))
          continue;
        Done.push_back(Each->Where);
        Value Joined;
        if (!Each->Uniform)
          Joined = mergeValues(A.read(Each->Where).Is, B.read(Each->Where).Is);
        else
          dropPointers(Each->Where, A, B);
        World.write(Which, {Each->Where, Joined, Each->Uniform,
                            World.newIdentity(), 0, true});
      }
  }

  static void dropPointers(const Region &Where, const Contents &A,
                           const Contents &B) {
    for (const Contents *Side : {&A, &B})
      for (const Cell &Each : Side->cells())
        if (Each.Holds.Target && !Each.Where.isApartFrom(Where))
          Each.Holds.Target->Escaped = true;
  }

  Integer mergeIntegers(const Integer &A, const Integer &B) {
    if (A == B)
      return A;
    // Of two lower bounds, the smaller holds on both paths.
    if (!Generalising && A.shape() == B.shape() && A.has(Integer::Iteration) &&
        onlyCountsUp(A))
      return Integer::minimum(A, B);
    if (Generalising && !(A - B).has(Integer::Lost))
      return A + (A - B) * World.newInteger(Integer::Iteration);
    unsigned Marks = Integer::Lost;
    for (const unsigned Kept : {Integer::Thread, Integer::Pitch})
      Marks |= A.has(Kept) || B.has(Kept) ? Kept : 0;
    return World.newInteger(Marks);
  }

  /// A pointer that is missing on the other path is still this pointer
  /// wherever it can be used.
  Value onlyOn(const State &Side, Value Pointer) {
    if (Pointer.Second == 1) {
      const std::optional<Integer> Own = Side.Taken.firstAfter(Common.depth());
      Pointer.Second = Own ? *Own : World.newInteger(Integer::Lost);
    }
    return Pointer;
  }

  Value mergeValues(const Value &A, const Value &B) {
    auto IsMissing = [](const Value &It) {
      return It.isNull() || It.Is == Value::Uninitialised;
    };
    if (A.Target && IsMissing(B))
      return onlyOn(Mine, A);
    if (B.Target && IsMissing(A))
      return onlyOn(Other, B);
    if (A.Target != B.Target)
      return eitherObject(A, B);
    if (A.Is != B.Is || A.Code != B.Code)
      return {};
    if (A.Is == Value::Ratio)
      return A.Amount == B.Amount && A.Second == B.Second ? A : Value();

    Value Joined = A;
    Joined.Amount = mergeIntegers(A.Amount, B.Amount);
    if (!(A.Second == B.Second))
      Joined.Second = World.newInteger(Integer::Lost);
    if (!(A.Amount == B.Amount)) {
      Joined.SizeofPower = std::min(A.SizeofPower, B.SizeofPower);
      Joined.Overflow = nullptr;
      Joined.Divided = nullptr;
      Joined.CountOf = nullptr;
    }
    Joined.Low = std::min(A.Low, B.Low);
    Joined.High = std::max(A.High, B.High);
    return Joined;
  }

  /// Of a pointer to one object or another, only a common space is kept.
  Value eitherObject(const Value &A, const Value &B) {
    for (const Value *Each : {&A, &B})
      if (Each->Target)
        Each->Target->Escaped = Each->Target->Aliased = true;
    if (A.space() != B.space() || A.space() == Space::Unknown)
      return {};
    Object &Either = World.discover(A.space());
    Either.Made = A.Target->Made;
    Either.Aliased = true;
    Value Joined = Value::pointer(Either);
    Joined.Pointee = A.Pointee == B.Pointee ? A.Pointee : nullptr;
    return Joined;
  }

  Memory &World;
  const State Mine;
  const State &Other;
  const bool Generalising;
  const Path Common;
};

void Memory::join(State Other) {
  if (!Now.Reachable)
    Now = std::move(Other);
  else if (Other.Reachable)
    Merger(*this, Other, false).run();
}

void Memory::generalise(const State &Earlier) {
  const Path Taken = Now.Taken;
  const Work Queued = Now.Queued;
  Merger(*this, Earlier, true).run();
  Now.Taken = Taken;
  Now.Queued = Queued;
}

} // namespace cudalint::host
