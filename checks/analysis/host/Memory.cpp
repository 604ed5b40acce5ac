#include "checks/analysis/host/Memory.h"

using namespace clang;

namespace cudalint::host {

static constexpr size_t MaxCells = 128;

Object &Memory::create(Object::Storage Is, Space In, SourceLocation At,
                       const Value &Fill) {
  Object &Made = Objects.emplace_back();
  Made.Is = Is;
  Made.Id = Objects.size() - 1;
  Made.In = In;
  Made.Made = here(At);
  change(Made).Bytes.write({Region(), Fill, true, newIdentity()});
  return Made;
}

Object &Memory::discover(Space In) {
  Object &Met = Objects.emplace_back();
  Met.Id = Objects.size() - 1;
  Met.In = In;
  Met.Fresh = false;
  Met.Flags.reset();
  auto Start = std::make_unique<Status>();
  Start->Bytes.write({Region(), Value(), true, newIdentity()});
  Initial[Met.Id] = std::move(Start);
  return Met;
}

void Memory::settle(const Object &Which) {
  *Initial[Which.Id] = Status(status(Which));
  Now.Objects.erase(Which.Id);
}

void Memory::destroy(const Object &Which) {
  // Temporaries are kept until their function ends, but do not outlive its
  // variables.
  auto Outlived = [&](const Object *Holder) {
    return Which.Is == Object::Temporary && Holder &&
           Holder->Is == Object::Variable &&
           Holder->Made.Within == Which.Made.Within;
  };
  for (const Cell &Each : status(Which).Bytes.cells())
    if (Each.Holds.Target && !Outlived(Each.Holds.Target->LastHolder) &&
        !(Each.Holds.Mapped && Each.Holds.Target->LastHolder))
      Each.Holds.Target->LastHolder = &Which;
  Now.Objects.erase(Which.Id);
}

const Status &Memory::status(const State &In, const Object &Of) const {
  if (const Status *Known = In.Objects.find(Of.Id))
    return *Known;
  return Of.Fresh ? Absent : *Initial.find(Of.Id)->second;
}

Status &Memory::change(const Object &Of) {
  return Now.Objects.change(
      Of.Id, [&] { return Of.Fresh ? Absent : *Initial[Of.Id]; });
}

Reading Memory::read(const Value &Address, int64_t Size) const {
  if (!Address.Target || Address.Target->Aliased)
    return {Value(), 0, true};
  Reading Found = status(*Address.Target).Bytes.read(Region::at(Address, Size));
  if (Found.Is.Target && Now.Taken.decide(Found.Is.Second) == false)
    return {Value(), 0, true};
  return Found;
}

static void loseSightOf(const Value &Pointer) {
  if (Pointer.Target)
    Pointer.Target->Escaped = Pointer.Target->Aliased = true;
}

Reading Memory::load(const Value &Address, int64_t Size) {
  Reading Found = read(Address, Size);
  if (Found.Is.Is == Value::Unknown && Found.Lost && Address.Target) {
    const Region Where = Region::at(Address, Size);
    for (const Cell &Each : status(*Address.Target).Bytes.cells())
      if (Each.Where.Size <= Size && !Each.Where.isApartFrom(Where))
        loseSightOf(Each.Holds);
  }
  if (!Found.Identity)
    Found.Identity = newIdentity();
  return Found;
}

void Memory::write(const Object &Into, Cell Written) {
  Contents &Bytes = change(Into).Bytes;
  if (Bytes.cells().size() >= MaxCells) {
    for (const Cell &Each : Bytes.cells())
      loseSightOf(Each.Holds);
    Bytes.write({Region(), Value(), true, newIdentity(), 0, true});
  }
  Bytes.write(std::move(Written));
}

void Memory::store(const Value &Address, int64_t Size, const Value &Stored) {
  if (!Address.Target || Address.Target->Aliased)
    loseSightOf(Stored);
  if (Address.Target && Size > 0)
    write(*Address.Target,
          {Region::at(Address, Size), Stored, false, newIdentity(), 0, true});
}

void Memory::fill(const Value &Address, int64_t Size, const Value &With) {
  if (!Address.Target || Size <= 0)
    return;
  const Region Where = Region::at(Address, Size);
  if (With.Is == Value::Unknown)
    for (const Cell &Each : status(*Address.Target).Bytes.cells())
      if (Each.Holds.Target && !Each.Where.isApartFrom(Where))
        Each.Holds.Target->Escaped = true;
  write(*Address.Target, {Where, With, true, newIdentity()});
}

void Memory::copy(const Value &To, const Value &From, int64_t Size,
                  const Place *Upload) {
  if (!From.Target || Size <= 0)
    return fill(To, Size);
  const Region Source = Region::at(From, Size);
  const llvm::SmallVector<Cell, 4> Cells(status(*From.Target).Bytes.cells());
  const bool Followed = To.Target && !To.Target->Aliased &&
                        !From.Target->Aliased && To.Amount.constant() &&
                        From.Amount.constant();
  fill(To, Size);
  const int64_t Distance = To.Amount.offset() - From.Amount.offset();
  for (Cell Each : Cells) {
    if (Each.Where.isApartFrom(Source))
      continue;
    const bool Intact = Followed && Each.Where.Offset.constant() &&
                        (Each.Uniform || Source.covers(Each.Where));
    if (!Intact) {
      loseSightOf(Each.Holds);
      Each.Holds = Value();
      Each.Uniform = Each.Lost = true;
    }
    if (!Followed)
      continue;
    const int64_t Low = std::max(Each.Where.Low, Source.Low);
    const int64_t High = std::min(Each.Where.High, Source.High);
    Each.Where = Region::at(To.plus(Low - From.Amount.offset()),
                            High == Unbounded ? Unbounded : High - Low);
    Each.Shift = Each.Shift + Distance;
    if (Upload)
      Each.Holds.Uploaded = Upload;
    write(*To.Target, std::move(Each));
  }
}

llvm::SmallVector<Value, 4> Memory::valuesAt(const Value &Address) const {
  llvm::SmallVector<Value, 4> Found;
  if (Address.Target)
    for (const Cell &Each : status(*Address.Target).Bytes.cells())
      if (Each.Where.High > Address.Low && Each.Where.Low < Address.High &&
          Each.Holds.Is != Value::Unknown)
        Found.push_back(Each.Holds);
  return Found;
}

void Memory::forEachReachable(
    const Value &From, llvm::function_ref<void(const Value &)> Visit) const {
  llvm::SmallDenseSet<std::pair<const Object *, int64_t>, 8> Seen;
  llvm::SmallVector<Value, 4> Left = {From};
  while (!Left.empty()) {
    const Value Next = Left.pop_back_val();
    if (!Next.Target || !Seen.insert({Next.Target, Next.Low}).second)
      continue;
    Visit(Next);
    Left.append(valuesAt(Next));
  }
}

void Memory::escape(const Value &Given, bool MayWrite) {
  llvm::SmallVector<Value, 4> Reached;
  forEachReachable(Given, [&](const Value &Each) { Reached.push_back(Each); });
  for (Value &Each : Reached) {
    Each.Target->Escaped = true;
    const VarDecl *Named = Each.Target->Declaration;
    if (Named && Named->getType().isConstQualified())
      continue;
    if (MayWrite || &Each != &Reached.front()) {
      Each.Amount = Each.Low;
      fill(Each, Unbounded);
    }
  }
}

llvm::SmallVector<const Operation *, 4>
Memory::pendingOn(const Object &Which) const {
  llvm::SmallVector<const Operation *, 4> Found;
  for (const Operation &Each : llvm::reverse(Now.Queued.operations()))
    if (Each.On == &Which && Now.Taken.decide(Each.Guard) != false)
      Found.push_back(&Each);
  return Found;
}

} // namespace cudalint::host
