// Objects and their contents.

#include "checks/symbolic/Memory.h"
#include "checks/Limits.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::symbolic {

Object &Memory::create(Object::Storage Is, Space In, const Value &Fill) {
  Object &Result = Objects.emplace_back();
  Result.Is = Is;
  Result.Id = Objects.size() - 1;
  Result.In = In;
  Result.Created = here();
  renew(Result, Fill);
  return Result;
}

void Memory::renew(const Object &Which, const Value &Fill) {
  Storage &Own = change(Which) = {};
  Own.Bytes.write({Region(), Fill, true, ++Stamps});
}

Object &Memory::discover(Space In, const Term *Fill) {
  Object &Met = Objects.emplace_back();
  Met.Id = Objects.size() - 1;
  Met.In = In;
  Met.Fresh = false;
  Met.Flags.reset();
  auto Start = std::make_unique<Storage>();
  // Older than every write, on whichever path it is met.
  Start->Bytes.write(
      {Region(),
       Fill ? Fill : unseen("it was set before the code that is in sight ran"),
       true, 0});
  Initial[Met.Id] = std::move(Start);
  return Met;
}

void Memory::settle(const Object &Which) {
  *Initial[Which.Id] = Storage(storage(Which));
  Current.Objects.erase(Which.Id);
}

const Storage &Memory::storage(const Store &In, const Object &Of) const {
  if (const Storage *Known = In.Objects.find(Of.Id))
    return *Known;
  return Of.Fresh ? Absent : *Initial.find(Of.Id)->second;
}

Storage &Memory::change(const Object &Of) {
  return Current.Objects.change(
      Of.Id, [&] { return Of.Fresh ? Absent : *Initial[Of.Id]; });
}

/// An unknown that is the same each time that these bytes of the cell are read.
const Term *Memory::derived(const Cell &From, const Region &Where,
                            bool IsLost) const {
  const Term *Whole = From.Holds.Is;
  const Number Seed = IsLost ? Number(From.Stamp) : Whole->Fingerprint;
  const auto Tag = int64_t(scramble(Seed, minus(Where.start(), From.Shift)));
  const unsigned Depends = IsLost ? OnUnknown : Whole->Depends & ~OnThread;
  const bool PerThread =
      OnDevice && (Depends & OnUnknown ||
                   (Where.Offset && Where.Offset->has(OnCoordinates)));
  const Term *Leaf = PerThread ? Make.leaf(Op::Unknown, Tag, {},
                                           Depends | OnUnknown | OnThread)
                               : Make.leaf(Op::Symbol, Tag, {}, Depends);
  if (Doubts) {
    const auto Own = IsLost ? Doubts->end() : Doubts->find(Whole);
    Doubts->try_emplace(Leaf, Own != Doubts->end()
                                  ? Own->second
                                  : Doubt{At, "it is read where a write to an "
                                              "unknown index may have been"});
  }
  return Leaf;
}

Value Memory::read(const Storage &From, const Region &Where) const {
  const Cell *Last = From.isAliased(Where) ? nullptr : From.Bytes.latest(Where);
  if (!Last)
    return explained(OnDevice ? Make.unknown() : Make.symbol({}, OnUnknown),
                     "it is read from memory that is not followed");
  if (!Last->Uniform && Last->Where == Where)
    return Last->Holds;
  if (!Last->Where.covers(Where))
    return derived(*Last, Where, true);
  if (Last->Holds.isNull() || Last->Holds.isUndefined())
    return Last->Holds;
  if (Last->Uniform)
    return derived(*Last, Where, false);
  const Number Offset = minus(Where.start(), Last->Where.start());
  if (OnDevice && isKnown(Offset) && !Last->Holds.target())
    return Make.part(Last->Holds.Is, Offset, Where.Size);
  return derived(*Last, Where, true);
}

Value Memory::read(const Value &Address, int64_t Size, int64_t Offset) const {
  if (!Address.target())
    return {};
  return narrow(
      read(storage(*Address.target()),
           Region::at({Make.add(Address.Is, Offset), Address.From}, Size)));
}

void Memory::markEscaped(const Value &Pointer) {
  forEachArm(Pointer, [&](const Value &Arm) {
    if (const Object *To = Arm.target();
        To && exists(*To) && !storage(*To).Escaped)
      change(*To).Escaped = true;
  });
}

void Memory::loseSightOf(const Value &Pointer) {
  forEachArm(Pointer, [&](const Value &Arm) {
    const Object *To = Arm.target();
    if (!To || !exists(*To))
      return;
    // A pointer to one field does not lead to the others.
    const Region Reach = Region::between(Arm->Low, Arm->High);
    if (const auto &Known = storage(*To).Aliased; Known && Known->covers(Reach))
      return;
    Storage &Own = change(*To);
    Own.Escaped = To->EverEscaped = true;
    Own.alias(Reach);
  });
}

Value Memory::load(const Value &Address, int64_t Size) {
  const Value Found = read(Address, Size);
  if (!Found || Size < PointerSize || Found.target() ||
      !Found.Is->has(OnUnknown) || Found.isUndefined() || Found->Chosen)
    return Found;
  const Region Where = Region::at(Address, Size);
  llvm::SmallVector<Value, 4> Doubted;
  for (const Cell &Each : storage(*Address.target()).Bytes.cells())
    if (Each.Where.Size <= Size && !Each.Where.isApartFrom(Where))
      Doubted.push_back(Each.Holds);
  for (const Value &Each : Doubted)
    loseSightOf(Each);
  return Found;
}

const Term *Memory::gather(const Value &Address, int64_t Size) {
  const Region Where = Region::at(Address, Size);
  const Storage From = storage(*Address.target());
  const Cell *Last = From.Bytes.latest(Where);
  if (From.isAliased(Where) || !Last || Last->Where.covers(Where))
    return read(From, Where).Is;
  const Term *All = nullptr;
  for (const Cell &Each : From.Bytes.cells())
    if (!Each.Where.isApartFrom(Where) && !Each.Holds.isUndefined()) {
      loseSightOf(Each.Holds);
      All = Make.apply(Each.Where.Low - Where.Low, Each.Holds.Is, All);
    }
  return All ? All : Make.unknown();
}

void Memory::write(const Object &Into, Cell Written) {
  if (!exists(Into))
    return;
  if (storage(Into).Bytes.cells().size() >= limits::Cells) {
    for (const Value &Each : valuesAt(pointer(Into)))
      loseSightOf(Each);
    change(Into).Bytes.write(
        {Region(), lost("its object has too many parts"), true, ++Stamps});
  }
  Written.Stamp = ++Stamps;
  change(Into).Bytes.write(Written);
}

void Memory::store(const Value &Address, int64_t Size, const Value &Stored) {
  if (!Address.target() ||
      storage(*Address.target()).isAliased(Region::at(Address, Size)))
    loseSightOf(Stored);
  if (Address.target() && Size > 0)
    write(*Address.target(),
          {Region::at(Address, Size),
           Stored ? Stored : lost("its value is not followed")});
}

void Memory::fill(const Value &Address, int64_t Size, const Value &With) {
  if (!Address.target() || Size <= 0)
    return;
  const Region Where = Region::at(Address, Size);
  if (!With.isNull() && !With.isUndefined()) {
    llvm::SmallVector<Value, 4> Dropped;
    for (const Cell &Each : storage(*Address.target()).Bytes.cells())
      if (!Each.Uniform && !Each.Where.isApartFrom(Where))
        Dropped.push_back(Each.Holds);
    for (const Value &Each : Dropped)
      markEscaped(Each);
  }
  write(*Address.target(), {Where, With, true});
}

void Memory::copy(const Value &To, const Value &From, int64_t Size,
                  const Place *Upload) {
  if (Size <= 0)
    return;
  if (!From.target())
    return fill(To, Size, unseen("it is copied from memory that is not known"));
  const Region Source = Region::at(From, Size);
  const Storage Old = storage(*From.target());
  // A scalar, or a struct of one, is followed at any index.
  if (Size == PointerSize &&
      (!To.target() || !To.Is->isFixed() || !From.Is->isFixed()))
    return store(To, Size, load(From, Size));
  const bool Followed =
      To.target() && !storage(*To.target()).isAliased(Region::at(To, Size)) &&
      !Old.isAliased(Source) && To.Is->isFixed() && From.Is->isFixed();
  const Cell *Last = Old.isAliased(Source) ? nullptr : Old.Bytes.latest(Source);
  if (!Followed && Last && Last->Uniform && Last->Where.covers(Source))
    return fill(To, Size, read(Old, Source));
  if (!Followed || !Last ||
      llvm::none_of(Old.Bytes.cells(), [&](const Cell &Each) {
        return Each.Where.covers(Source);
      }))
    fill(To, Size, lost("it is copied to or from an unknown index"));
  for (Cell Each : Old.Bytes.cells()) {
    if (Each.Where.isApartFrom(Source))
      continue;
    if (!Followed) {
      loseSightOf(Each.Holds);
      continue;
    }
    const Region Part = Region::between(std::max(Each.Where.Low, Source.Low),
                                        std::min(Each.Where.High, Source.High));
    if (Each.Where.Offset || (!Each.Uniform && !Source.covers(Each.Where))) {
      loseSightOf(Each.Holds);
      Each.Uniform = Each.Where.Offset || !OnDevice || Each.Holds.target();
      Each.Holds =
          Each.Uniform
              ? lost("a part of it is copied")
              : Make.part(Each.Holds.Is, Part.Low - Each.Where.Low, Part.Size);
    }
    const int64_t Distance = To.Is->Bounds.Low - From.Is->Bounds.Low;
    Each.Where = Region::between(Part.Low + Distance,
                                 Part.High == Unbounded ? Unbounded
                                                        : Part.High + Distance);
    Each.Shift += Distance;
    if (Upload && (Each.Holds.target() || Each.Holds->Chosen))
      Each.Holds = with(resolve(Each.Holds),
                        [&](Provenance &New) { New.Uploaded = Upload; });
    write(*To.target(), Each);
  }
}

llvm::SmallVector<Value, 4> Memory::valuesAt(const Value &Address) const {
  llvm::SmallVector<Value, 4> Found;
  if (Address.target())
    for (const Cell &Each : storage(*Address.target()).Bytes.cells())
      if (Each.Where.High > Address->Low && Each.Where.Low < Address->High)
        forEachArm(Each.Holds, [&](const Value &Arm) {
          if (Arm.target() || Arm.isNull() || Arm.isUndefined())
            Found.push_back(Arm);
        });
  return Found;
}

void Memory::forEachReachable(
    const Value &From, llvm::function_ref<void(const Value &)> Visit) const {
  llvm::SmallDenseSet<std::pair<const Object *, int64_t>, 8> Seen;
  llvm::SmallVector<Value, 4> Left;
  forEachArm(From, [&](const Value &Arm) { Left.push_back(Arm); });
  while (!Left.empty()) {
    const Value Next = Left.pop_back_val();
    if (!Next.target() || !Seen.insert({Next.target(), Next->Low}).second)
      continue;
    Visit(Next);
    Left.append(valuesAt(Next));
  }
}

void Memory::escape(const Value &Given, bool MayWrite) {
  llvm::SmallVector<Value, 4> Reached;
  forEachReachable(Given, [&](const Value &Each) { Reached.push_back(Each); });
  for (const Value &Each : Reached) {
    const Object &To = *Each.target();
    if (To.Is == Object::Code || !To.Text.empty() ||
        (To.Global && (To.Global->IsConst || To.Global->IsVirtualTable)))
      continue;
    markEscaped(Each);
    if (MayWrite || &Each != &Reached.front())
      write(To, {Region::between(Each->Low, Each->High),
                 OnDevice ? lost("code that is not followed may write it")
                          : unseen("code that is not followed may write it"),
                 true});
  }
}

} // namespace cudalint::symbolic
