// Finds conflicts at locations that the data choose, as in a histogram.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

/// With an unknown grid, so few locations are taken to be outnumbered.
constexpr int64_t FewLocations = 1024;

bool isOwnLoad(const Term *Each) {
  return Each->Kind == Op::Load && Each->has(OnThread);
}

bool updates(const Event &Write) {
  const Term *Fact =
      Write.Value->Kind == Op::Wrap ? Write.Value->left() : Write.Value;
  return (Fact->Kind == Op::Add || Fact->Kind == Op::Apply) &&
         mentions(Fact, [&](const Term *Each) {
           return Each->Kind == Op::Load && Each->left() == Write.Address;
         });
}

/// Tests of the key only limit its range. Other data may take turns.
bool testsOnlyKey(const Event &Write) {
  return !mentions(Write.When->Whole, [&](const Term *Test) {
    if (Test->Kind != Op::Less && Test->Kind != Op::Equal)
      return false;
    return mentions(Test, [&](const Term *Load) {
      return isOwnLoad(Load) &&
             (Test->Kind == Op::Equal || Test->has(OnIndex) ||
              !mentions(Write.Address, [&](auto *T) { return T == Load; }));
    });
  });
}

/// An address as a key, and where the table of a thread's own group begins.
struct Lookup {
  const Term *Key, *Table;
};

Lookup split(const Term *Address, Terms &Make) {
  if (!Address->has(OnIndex))
    return {Make.offset(Address), Make.constant(0)};
  if (Address->Kind != Op::Add)
    return {Make.constant(0), Make.offset(Address)};
  const Lookup Left = split(Address->left(), Make),
               Right = split(Address->right(), Make);
  return {Make.add(Left.Key, Right.Key), Make.add(Left.Table, Right.Table)};
}

std::optional<int64_t> locations(const Event &Write, const Term *Key) {
  Range Reach = Key->Bounds;
  if (const std::optional<int64_t> Size = Write.object().bytes())
    Reach = {0, std::min<Number>(Reach.High, *Size - Write.Size)};
  // A remainder of signed data is meant to be an index all the same.
  Reach.Low = std::max<Number>(Reach.Low, 0);
  if (!Reach.within({0, INT32_MAX}) || Reach.High < Reach.Low)
    return std::nullopt;
  return (Reach.High - Reach.Low) / Write.Size + 1;
}

llvm::SmallVector<Thread> performers(const Event &Write, Evaluator &Block) {
  llvm::SmallVector<Thread> Found;
  for (unsigned Rank = 0; Rank < Block.size(); ++Rank)
    if (Assumptions(AnyInput).takes({&Block, Rank}, Write.When))
      Found.push_back({&Block, Rank});
  return Found;
}

/// A lower bound on the updates that nothing orders, or Huge if the grid grows
/// with the input.
Number crowd(Search &In, const Event &Write, size_t InFirstBlock) {
  const Geometry &Shape = In.Run.Shape;
  if (Write.object().isShared())
    return Shape.BlockIsGuessed ? 0 : InFirstBlock;
  if (!Shape.gridIsKnown())
    return In.Run.UsesBlockAxis[0] ? Huge : 0;
  Point Inner;
  Number Blocks = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Inner.Block[Axis] = std::max<int64_t>(Shape.lastBlock(Axis) - 1, 0);
    Blocks *= Inner.Block[Axis] + 1;
  }
  return std::max<Number>(InFirstBlock,
                          Blocks * performers(Write, In.block(Inner)).size());
}

/// Updates certainly collide once there are more threads than locations.
void findCrowdedUpdates(Search &In) {
  Search::Sampler Sample(1);
  for (const Event &Write : In.Run.Events) {
    if (Write.Kind != Event::Write || Write.Locked || Write.Size == 0 ||
        Write.object().isLocal() ||
        (Write.object().Pointer && Write.object().Pointer->has(OnBlock)) ||
        Write.Address->has(OnUnknown) || !Write.Address->has(OnThread) ||
        !Write.Address->has(OnData) || !Sample.admits(Write))
      continue;
    const auto [Key, Table] = split(Write.Address, In.Run.Memory.Make);
    if (!Key->has(OnThread) || Table->has(Symbolic) ||
        (!Table->is(0) && !Write.object().isShared()))
      continue;
    const std::optional<int64_t> Count = locations(Write, Key);
    if (!Count || !updates(Write) || !testsOnlyKey(Write) ||
        In.spent(50ULL * In.Run.Shape.threads()))
      continue;
    llvm::SmallVector<Thread> Some = performers(Write, In.block());
    llvm::erase_if(
        Some, [&](Thread Each) { return Each(Table) != In.block()(Table)[0]; });
    Assumptions Together(AnyInput);
    if (Some.size() < 2 || !Together.takes(Some[0], Write.When) ||
        !Together.takes(Some[1], Write.When))
      continue;
    // A loop over many keys in each thread fills the locations too.
    const bool Repeats = llvm::any_of(In.Run.Events, [&](const Event &Each) {
      return Each.At == Write.At && Each.Address != Write.Address &&
             Each.Summary;
    });
    const Number Updates = Repeats ? Huge : crowd(In, Write, Some.size());
    if (Updates <= *Count || (Updates == Huge && *Count > FewLocations))
      continue;

    Conflict Found{{In.witness(Write)}, Conflict::Update};
    Found.Memory = Write.object().Named;
    Found.Locations = *Count;
    In.Found.emplace_back(std::move(Found));
  }
}

/// For an address that is a constant plus a key from global memory: that
/// constant, where the table begins.
std::optional<Number> tableStart(const Term *Address) {
  if (!Address->has(OnGlobalData) ||
      Address->has(OnIndex | OnUnknown | OnSharedData))
    return std::nullopt;
  Number Start = 0;
  bool Plain = true;
  walk(Address, [&](const Term *Each) {
    if (Each->isFixed())
      Start += Each->Bounds.Low;
    else if (Each->Kind != Op::Add)
      Plain &= Each->has(OnGlobalData);
    return Each->Kind == Op::Add && !Each->isFixed();
  });
  return Plain ? std::optional(Start) : std::nullopt;
}

/// The same for a list whose slots a counter hands out, perhaps through a vote.
std::optional<Number> listStart(const Trace &Run, const Term *Address) {
  if (!Address->has(OnHandshake))
    return std::nullopt;
  bool HasTicket = false, Plain = true;
  Number Start = 0;
  walk(Address, [&](const Term *Each) {
    if (Each->isFixed() || Each->Kind == Op::Add || Each->Kind == Op::Wrap ||
        (Each->Kind == Op::Mul && Each->right()->isConstant()))
      return true;
    const bool IsTicket = mentions(
        Each, [&](const Term *Part) { return Run.Tickets.contains(Part); });
    HasTicket |= IsTicket;
    Plain &= IsTicket || Each->Kind == Op::Ones;
    return false;
  });
  if (Address->Kind == Op::Add && Address->right()->isConstant())
    Start = Address->right()->Bounds.Low;
  return HasTicket && Plain ? std::optional(Start) : std::nullopt;
}

/// The same for a key that each thread works out from a parameter in floating
/// point, as for resampling.
std::optional<Number> scaleStart(const Term *Address) {
  if (!Address->has(OnParameter) || Address->has(OnUnknown | OnSharedData))
    return std::nullopt;
  const Number Start =
      Address->Kind == Op::Add && Address->right()->isConstant()
          ? Address->right()->Bounds.Low
          : 0;
  const Term *Key = Address;
  while (Key->Kind == Op::Wrap ||
         ((Key->Kind == Op::Add || Key->Kind == Op::Mul) &&
          (Key->left()->isFixed() || Key->right()->isFixed())))
    Key = Key->Operands[Key->left()->isFixed()];
  return Key->Kind == Op::Apply && Key->has(OnIndex) ? std::optional(Start)
                                                     : std::nullopt;
}

/// Whether one thread has the table's first element in hand while a thread of
/// another warp looks up any.
bool meetAtTable(Search &In, const Event &Lookup, const Event &Direct,
                 Number Start, Location Since) {
  Evaluator &Block = In.block();
  const Column Addresses = Block(Direct.Address);
  const Threads &Active = Block.possible(Direct.When);
  Threads Owners;
  for (unsigned Rank = 0; Rank < Block.size(); ++Rank)
    Owners[Rank] = Active[Rank] && Addresses[Rank] == Start;
  if (Owners.count() != 1)
    return false;
  const Thread Owner{&Block, lowest(Owners)};
  const Thread Other{&Block, Owner.Rank < WarpSize ? WarpSize : 0};
  Assumptions Given(AnyInput);
  if (Other.Rank >= Block.size() || !Given.takes(Owner, Direct.When) ||
      !Given.takes(Other, Lookup.When))
    return false;

  Conflict Found{{In.witness(Lookup, Other)}, Conflict::ReadAndWrite,
                 Conflict::BlockBarrier,      In.witness(Direct, Owner),
                 Direct.object().Named,       Since};
  if (&Lookup < &Direct)
    std::swap(Found.Where, Found.Other);
  In.Found.emplace_back(std::move(Found));
  return true;
}

/// A shared table is filled, cleared or read out in the interval in which keys
/// are looked up in it.
void findEarlyLookups(Search &In) {

  std::vector<const Event *> Lookups, Directs;
  Location Since;
  Search::Sampler Sample(1);
  const auto StartOf = [&](const Event &Access) {
    std::optional<Number> Start = tableStart(Access.Address);
    if (!Start)
      Start = scaleStart(Access.Address);
    return Start ? Start : listStart(In.Run, Access.Address);
  };
  const auto Compare = [&](const Event &Lookup, const Event &Direct) {
    return &Lookup.object() == &Direct.object() &&
           (Lookup.Kind != Direct.Kind || Lookup.Kind == Event::Write) &&
           (Lookup.Address->has(OnHandshake)
                ? Direct.Address->has(OnThread) && Lookup.Kind != Direct.Kind
                : testsOnlyKey(Lookup) && (Direct.Address->has(OnThread) ||
                                           !Lookup.Address->has(OnIndex))) &&
           !In.spent(In.Run.Shape.threads()) &&
           meetAtTable(In, Lookup, Direct, *StartOf(Lookup), Since);
  };
  for (const Event &Each : In.Run.Events) {
    if (Each.isHandoff() && Each.When->Whole->has(OnThread))
      return;
    if (Each.isBarrier() || Each.isHandoff() ||
        (Each.Kind == Event::WarpSync && In.Run.Shape.BlockIsGuessed)) {
      Lookups.clear();
      Directs.clear();
      Sample = Search::Sampler(1);
      Since = Each.At;
    }
    if (!Each.isAccess() || !Each.object().isShared() || Each.Locked ||
        Each.Via != Channel::Thread || !Sample.admits(Each))
      continue;
    const bool LooksUp = StartOf(Each).has_value();
    if (!LooksUp && Each.Address->has(Symbolic))
      continue;
    for (const Event *Earlier : LooksUp ? Directs : Lookups)
      if (LooksUp ? Compare(Each, *Earlier) : Compare(*Earlier, Each))
        break;
    if (auto &Kept = LooksUp ? Lookups : Directs;
        Kept.size() < limits::TableAccesses)
      Kept.push_back(&Each);
  }
}

} // namespace

void findDataConflicts(Search &In) {
  findCrowdedUpdates(In);
  findEarlyLookups(In);
}

} // namespace cudalint::device
