// Follows what is read from unwritten shared memory. Many correct kernels load
// such values and drop them, so only one that reaches global memory counts.

#include "checks/device/Cut.h"
#include "checks/device/Search.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint::device {
namespace {

constexpr int64_t MostSharedBytes = 256L * 1024;

/// The read that some garbage began with.
struct Origin {
  const Event *Read = nullptr;
  unsigned Rank = 0;
};

struct SharedBytes {
  /// For each byte: one of the three below, or which origin's garbage it holds.
  std::vector<int> Bytes;
  bool Untouched = true, Lost = false;
};
/// Skipped: unwritten, because a cut has left out the thread that writes it.
constexpr int Skipped = -3, Unwritten = -2, Written = -1;

/// Whether a store adds to what is there, and so cannot be its first value.
bool accumulates(const Event &Store) {
  bool Found = false;
  walk(Store.Value, [&](const Term *Each) {
    Found |= Each->Kind == Op::Load && Each->left() == Store.Address;
    return Each->has(OnSharedData) &&
           llvm::is_contained({Op::Add, Op::Wrap, Op::Apply}, Each->Kind);
  });
  return Found;
}

class GarbageTracker {
public:
  /// With a cut, only what its absent threads leave unwritten counts.
  GarbageTracker(Search &In, Evaluator &Block, const Cut *Partial = nullptr)
      : In(In), Block(Block), Partial(Partial) {}

  bool run();

private:
  SharedBytes &contents(const Object &Memory);
  void read(const Event &Access);
  void readInLaterRound(const Event &Access, const SharedBytes &Held);
  void shuffle(const Event &Exchange);
  void write(const Event &Access);
  bool publish(const Event &Access);
  Threads suspects(const Event &Access) const;
  int garbageIn(const Event &Access, unsigned Rank);

  Search &In;
  Evaluator &Block;
  const Cut *Partial;
  std::map<const Object *, SharedBytes> Memories;
  std::vector<Origin> Origins;
  /// For a load: the origin of its garbage, by thread.
  llvm::DenseMap<const Term *, llvm::DenseMap<unsigned, int>> Garbage;
};

SharedBytes &GarbageTracker::contents(const Object &Memory) {
  return Memories[Memory.IsDynamicShared ? nullptr : &Memory];
}

void GarbageTracker::read(const Event &Access) {
  SharedBytes &Held = contents(Access.object());
  const bool Guessed = In.Run.Shape.BlockIsGuessed;
  if (Held.Lost || In.spent(Block.size()) || (Partial && Access.Summary))
    return;
  if (Access.Summary)
    return readInLaterRound(Access, Held);
  const Threads &Active = Block.possible(Access.When);
  const Column Addresses = Block(Access.Address);
  const unsigned Allowed = Held.Untouched ? AnyInput : HasWork | GridBound;
  for (unsigned Rank = 0; Rank < Block.size(); ++Rank) {
    const Number At = Addresses[Rank];
    const bool Inside =
        At >= 0 && At < Access.object().bytes().value_or(MostSharedBytes);
    if (!Active[Rank] || (!Inside && (isKnown(At) || !Held.Untouched)))
      continue;
    int State =
        Inside && At < Number(Held.Bytes.size()) ? Held.Bytes[At] : Unwritten;
    if (State == Written ||
        (State == Unwritten && (Partial || (Guessed && !Held.Untouched))) ||
        In.spent(20) ||
        !(Partial ? Partial->admits(Rank, Access.When)
                  : Assumptions(Allowed).takes({&Block, Rank}, Access.When)))
      continue;
    if (State < Written) {
      State = Origins.size();
      Origins.push_back({&Access, Rank});
    }
    Garbage[Access.Value][Rank] = State;
  }
}

/// Looks for the round in which a loop gets to the first unwritten byte.
void GarbageTracker::readInLaterRound(const Event &Access,
                                      const SharedBytes &Held) {
  const auto MayFill = [&](const Event &Other) {
    return Other.Summary && Other.Kind == Event::Write &&
           Other.object().isShared();
  };
  const int64_t Gap = llvm::find(Held.Bytes, Unwritten) - Held.Bytes.begin();
  if (In.Run.Shape.BlockIsGuessed ||
      Gap >= Access.object().bytes().value_or(0) ||
      Access.Address->has(OnBlock) || Access.When->Whole->has(OnBlock) ||
      In.spent(In.Run.Events.size()) || llvm::any_of(In.Run.Events, MayFill))
    return;
  In.solve(Access.Address, Gap, [&](Thread Who) {
    if (Who(Access.Address) != Gap ||
        !Assumptions(Nothing).takes(Who, Access.When))
      return false;
    const Dim At = Who.point().Thread, &Extents = In.Run.Shape.Block;
    const unsigned Rank = At[0] + Extents[0] * (At[1] + Extents[1] * At[2]);
    Garbage[Access.Value][Rank] = Origins.size();
    Origins.push_back({&Access, Rank});
    return true;
  });
}

void GarbageTracker::shuffle(const Event &Exchange) {
  if (Garbage.empty() || !Exchange.SourceLane || !Exchange.Result->left())
    return;
  const Event Sent{.When = Exchange.When, .Value = Exchange.Result->left()};
  const Threads Suspect = suspects(Sent);
  for (unsigned Rank = 0; Suspect.any() && Rank < Block.size(); ++Rank) {
    const Number Lane = Block(Exchange.SourceLane)[Rank];
    if (Lane < 0 || Lane >= WarpSize)
      continue;
    const unsigned Source = Rank - Rank % WarpSize + unsigned(Lane);
    if (const int State = Suspect[Source] ? garbageIn(Sent, Source) : Written;
        State != Written)
      Garbage[Exchange.Result][Rank] = State;
  }
}

Threads GarbageTracker::suspects(const Event &Access) const {
  Threads Found;
  if (!Garbage.empty())
    walk(Access.Value, [&](const Term *Each) {
      if (const auto Held = Garbage.find(Each); Held != Garbage.end())
        for (const unsigned Rank : Held->second.keys())
          Found.set(Rank);
      return Each->has(OnSharedData);
    });
  return Found & Block.possible(Access.When);
}

int GarbageTracker::garbageIn(const Event &Access, unsigned Rank) {
  const Thread Who{&Block, Rank};
  const Term *Load = In.flowsFrom(Access.Value, Who, [&](const Term *Each) {
    const auto Held = Garbage.find(Each);
    return Held != Garbage.end() && Held->second.contains(Rank);
  });
  const unsigned Allowed = HasWork | GridBound | Data;
  return Load && (Partial ? Partial->admits(Rank, Access.When, OnData)
                          : Assumptions(Allowed).takes(Who, Access.When))
             ? Garbage[Load][Rank]
             : Written;
}

void GarbageTracker::write(const Event &Access) {
  SharedBytes &Held = contents(Access.object());
  if (Held.Lost || In.spent(Block.size()))
    return;
  const Threads &Active = Block.possible(Access.When);
  const Threads Suspect = suspects(Access);
  const Column Addresses = Block(Access.Address);
  const bool Accumulates = accumulates(Access);
  for (unsigned Rank = 0; Rank < Block.size() && !Held.Lost; ++Rank) {
    if (!Active[Rank])
      continue;
    const int State = Partial && Partial->excludes(Rank, Access.When) ? Skipped
                      : Suspect[Rank] ? garbageIn(Access, Rank)
                                      : Written;
    if (State <= Written && Accumulates)
      continue;
    const Number At = Addresses[Rank];
    Held.Untouched &= State != Written;
    if (At < 0 || At + Access.Size > MostSharedBytes) {
      Held.Lost = State <= Written;
      continue;
    }
    if (Number(Held.Bytes.size()) < At + Access.Size)
      Held.Bytes.resize(At + Access.Size, Unwritten);
    for (int &Byte : llvm::MutableArrayRef(Held.Bytes).slice(At, Access.Size))
      if (State != Skipped || Byte == Unwritten)
        Byte = State;
  }
}

bool GarbageTracker::publish(const Event &Access) {
  const Threads Suspect = suspects(Access);
  for (unsigned Rank = 0; Suspect.any() && Rank < Block.size() && !In.spent();
       ++Rank) {
    const int State = Suspect[Rank] ? garbageIn(Access, Rank) : Written;
    if (State == Written)
      continue;
    const Origin &From = Origins[State];
    UnwrittenRead Found{{In.witness(*From.Read, {&Block, From.Rank})},
                        From.Read->object().Named,
                        In.witness(Access, {&Block, Rank})};
    if (Partial)
      Found.Absent = {.At = Partial->source(),
                      .Thread = In.name(Partial->absent())};
    In.Found.emplace_back(std::move(Found));
    return true;
  }
  return false;
}

bool GarbageTracker::run() {
  for (const Object &Each : In.Run.Memory.objects())
    if (Each.isShared() && Each.EverEscaped)
      contents(Each).Lost = true;
  for (const Event &Each : In.Run.Events) {
    if (In.spent())
      return false;
    if (Each.isHandoff()) {
      // It may wait for a branch that comes later in the trace.
      if (Each.When->Whole->has(OnThread))
        return false;
      for (const Object &Memory : In.Run.Memory.objects())
        if (Memory.IsDynamicShared ||
            (Memory.isShared() && !Memory.Global->Owner))
          contents(Memory).Lost = true;
    }
    if (Each.Kind == Event::WarpSync)
      shuffle(Each);
    if (!Each.isAccess() || Each.object().isLocal())
      continue;
    if (!Each.object().isShared()) {
      if (Each.Kind != Event::Read && publish(Each))
        return true;
    } else if (Each.Kind == Event::Read) {
      read(Each);
    } else if (Each.Kind == Event::Write || Each.Replaces) {
      write(Each);
    }
  }
  return false;
}

/// A guard that keeps a thread from its store says that the last block may be
/// a partial one, even if no size is known.
void findSkippedStores(Search &In) {
  if (llvm::any_of(In.Run.Events, [](const Event &Each) {
        return Each.Kind == Event::Trap && testsRemainder(Each.When);
      }))
    return;
  llvm::SmallPtrSet<const Term *, 4> Tried;
  for (const Event &Store : In.Run.Events)
    if (Store.Kind == Event::Write && Store.object().isShared() &&
        Store.When->Whole->has(OnBlock) && Store.Address->has(OnThread) &&
        !In.spent(10))
      for (const Cut &Each : Cut::before(Store, In.block()))
        if (Tried.size() < limits::CutSamples &&
            Tried.insert(Each.test()).second &&
            GarbageTracker(In, In.block(), &Each).run())
          return;
}

} // namespace

void findUnwrittenReads(Search &In) {
  const bool LastDiffers = llvm::any_of(In.Run.Events, [](const Event &Each) {
    return Each.Kind == Event::Write && Each.object().isShared() &&
           Each.When->Whole->has(OnBlock);
  });
  const auto Blocks = In.blocksFor(In.Run.root());
  if (GarbageTracker(In, *Blocks.front()).run() || !LastDiffers ||
      (Blocks.size() > 1 && GarbageTracker(In, *Blocks.back()).run()))
    return;
  if (In.Run.Shape.MayOverhang)
    findSkippedStores(In);
}

} // namespace cudalint::device
