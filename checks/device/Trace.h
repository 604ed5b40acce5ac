#ifndef CUDA_LINT_CHECKS_DEVICE_TRACE_H
#define CUDA_LINT_CHECKS_DEVICE_TRACE_H

#include "checks/host/World.h"
#include "checks/models/Collectives.h"

namespace cudalint::device {

using namespace symbolic;

/// Who makes an access: the thread, or hardware that it later waits for, in a
/// group of some kind or on an mbarrier.
enum class Channel : uint8_t {
  Thread,
  CopyGroup,
  StoreGroup,
  MultiplyGroup,
  Mbarrier
};

/// The tags of the Apply terms that convert a number in a kernel.
constexpr int64_t FloatToInteger = -1, IntegerToFloat = -2;

struct Event {
  enum Type : uint8_t {
    Read,
    Write,
    Atomic,
    BlockBarrier,
    ClusterBarrier,
    GridBarrier,
    WarpSync, ///< Any warp-wide operation. Value is the mask, if it has one.

    Trap,         ///< A failed assertion.
    IndirectCall, ///< Address is the function pointer.
    VirtualCall,  ///< Address is the object.
    Widening,     ///< Value is a 32-bit product; Size what it is cast to.
    IndexSum,     ///< Value is blockIdx * blockDim, and Address a threadIdx.
    PeerAccess,   ///< To another block's shared memory.

    // These may order threads. Of those for mbarriers, Address is the barrier.
    Opaque,     ///< Code that is not followed, and may hold any barrier.
    Collective, ///< Block-wide, of CUB's. Address is its storage.
    ClusterArrive,
    Commit,
    WaitGroups,  ///< Value is how many may stay; without it, one more is done.
    NamedArrive, ///< Address is the barrier's number, and Value its count.
    NamedSync,
    MbarrierInit, ///< Value is the count, here and for an arrival.
    MbarrierArrive,
    MbarrierDrop,
    ExpectBytes,
    BringBytes,   ///< A copy starts. Value is its size, if that is known.
    CopyArrive,   ///< The phase also waits for the thread's copies so far.
    MbarrierWait, ///< Value is the parity; without it, the last arrival's.
    MbarrierProbe,
  };

  Type Kind = Read;
  Location At;
  const CallSite *Calls = nullptr;
  const Path *When = nullptr;
  const Term *Address = nullptr;
  /// What is loaded or stored.
  const Term *Value = nullptr;
  /// For a shuffle: its result, and the lane that it reads. For a copy: Result
  /// is its size.
  const Term *Result = nullptr, *SourceLane = nullptr;
  int64_t Size = 0, Alignment = 1;
  /// The bytes of the member array that is indexed, if it is one.
  int64_t Low = 0, High = Unbounded;
  bool Volatile = false;
  /// An atomic that does not depend on what was there.
  bool Replaces = false;
  /// The thread may hold a lock.
  bool Locked = false;
  /// Stands for all the rounds of a loop that were not unrolled.
  bool Summary = false;
  /// For a widening: its operand is signed, and is written with a product.
  bool IsSigned = false, Multiplies = false;
  /// For a warp-wide operation: its function. For a collective: its class.
  llvm::StringRef Name;
  /// A warp-wide operation that is a part of another instruction.
  bool IsImplied = false;
  /// An atomic that is one only among the threads of a block.
  bool WithinBlock = false;
  /// A collective that is told how many threads have an input.
  bool IsPartial = false;
  /// What an access to another block does there.
  Type OnPeer = Read;
  Channel Via = Channel::Thread;
  /// The mbarrier that a copy reports to.
  const Term *Barrier = nullptr;
  const api::Collective *Contract = nullptr;

  bool isAccess() const { return Kind <= Atomic; }
  bool isBarrier() const { return Kind >= BlockBarrier && Kind <= GridBarrier; }
  /// It may order threads in a way that the order of the trace does not show.
  bool isHandoff() const {
    return Kind == Opaque || Kind == Collective ||
           (Kind >= NamedArrive && Kind != MbarrierInit);
  }
  const Object &object() const { return *Address->Target; }
};

/// What a launch fixes, with a guess in place of a block that is not known.
struct Geometry {
  Dim Block{1, 1, 1};
  std::array<const Term *, 3> Grid{};
  std::optional<int64_t> SharedBytes;
  std::optional<Dim> Cluster;
  bool BlockIsGuessed = false;
  /// The inputs have values that a search has chosen.
  bool HasChosenInputs = false;
  /// The host works the grid out from the size of the input.
  bool GridGrows = false;
  /// For all that the host shows, the last block may reach past the size.
  bool MayOverhang = false;

  unsigned threads() const { return Block[0] * Block[1] * Block[2]; }
  Dim thread(unsigned Rank) const {
    return {Rank % Block[0], Rank / Block[0] % Block[1],
            Rank / (Block[0] * Block[1])};
  }
  /// The highest block index, or zero where the grid is not known.
  int64_t lastBlock(unsigned Axis) const {
    return Grid[Axis]->isConstant() ? Grid[Axis]->Bounds.Low - 1 : 0;
  }
  bool gridIsKnown() const {
    return Grid[0]->isConstant() && Grid[1]->isConstant() &&
           Grid[2]->isConstant();
  }
};

/// Some bytes of a __constant__ variable, as the host has set them.
struct KnownConstant {
  link::GlobalRef Variable;
  int64_t Offset, Size;
  const Term *Value;
};

/// What a kernel does, for all of its threads at once and in program order.
struct Trace {
  explicit Trace(llvm::ArrayRef<host::Observer *> Observers)
      : Memory(Observers) {
    Memory.OnDevice = Memory.IsTrace = true;
  }

  const Path *root() const { return Memory.Branches.root(); }

  /// It has asynchronous work, or barriers whose arrivals are counted.
  bool handsOff() const {
    return llvm::any_of(Events, [](const Event &Each) {
      return Each.Kind >= Event::Commit || Each.Via != Channel::Thread;
    });
  }

  host::World Memory;
  Geometry Shape;
  std::vector<KnownConstant> Constants;
  std::vector<Event> Events;
  /// Each index into the grid that is compared with a bound, and that bound.
  /// The launch may decide the test, so that no path shows it.
  std::vector<std::pair<const Term *, const Term *>> Bounds;
  std::array<bool, 3> UsesThreadAxis{}, UsesBlockAxis{};
  /// What adding to a counter of many threads gives, and whether each result is
  /// sure to be a new one.
  llvm::DenseMap<const Term *, bool> Tickets;
  bool UsesGridSize = false, UsesPeers = false;
  /// It divides a thread index by the warp size, so expects several warps.
  bool KnowsOfWarps = false;
  /// False if the events are only a prefix of what the kernel does.
  bool Complete = true;
  /// The searches set it too, though they change nothing else.
  mutable bool Exhausted = false;
  uint64_t Steps = 0;
};

} // namespace cudalint::device

#endif
