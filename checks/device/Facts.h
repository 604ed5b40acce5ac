#ifndef CUDA_LINT_CHECKS_DEVICE_FACTS_H
#define CUDA_LINT_CHECKS_DEVICE_FACTS_H

#include "checks/models/Hardware.h"
#include "checks/symbolic/InputValues.h"
#include "checks/symbolic/Object.h"
#include <variant>

namespace cudalint::device {

using namespace symbolic;

/// Something that a kernel does, and a thread that does it.
struct Witness {
  Location At;
  /// The calls that lead there, innermost first.
  llvm::SmallVector<Location, 2> Calls;
  /// "thread 32", "thread (3, 1) of block 2".
  std::string Thread;
  /// "tile[0][3]", or 'tile' where the index is not known.
  std::string Element;
  /// "reads", "writes" or "updates".
  llvm::StringRef Verb;
  /// The tests on the way there.
  std::vector<Note> Branches;
  /// Its place among the events of the trace, from 1. 0 if it is none of them.
  size_t Time = 0;
};

/// What all facts have.
struct Observation {
  Witness Where;
  FunctionRef Kernel;
  /// None for a kernel that nothing in sight launches.
  Place Launch;
  /// "launched here with 4 blocks of 256 threads", and the calls to there.
  std::vector<Note> LaunchNotes;
  InputValues Inputs;
  /// With the place and the kind, tells facts apart when trials are compared.
  std::pair<const void *, int64_t> Identity{};
  /// For a missing barrier or wait: the first access that the same one repairs.
  Witness SharesWaitWith;
};

/// Two threads touch one location, one of them writes, and nothing orders them.
struct Conflict : Observation {
  enum Type {
    Update,
    Overwrite,
    ReadAndWrite,
    NarrowAtomics
  } Kind = ReadAndWrite;
  enum Remedy {
    Atomic,
    BlockBarrier,
    WarpBarrier,
    ClusterBarrier
  } Needs = Atomic;
  /// Comes first in the program.
  Witness Other;
  Declaration Memory;
  /// The barrier before both, if any.
  Location Since;
  bool AcrossBlocks = false;
  /// Not zero if the data choose the location, among so many.
  int64_t Locations = 0;
};

/// A barrier that Where.Thread reaches and another thread does not.
struct Divergence : Observation {
  enum Cause { Branch, Loop, Return } By = Branch;
  Witness Absent;
  /// "block", "cluster" or "grid".
  llvm::StringRef Scope;
  /// The class of a collective that holds the barrier.
  llvm::StringRef Collective;
};

struct MaskFault : Observation {
  enum Type {
    OmitsCaller,
    NamesAbsentLane,
    ReadsMissingLane
  } Kind = OmitsCaller;
  uint32_t Mask = 0;
  /// Has no place if the lane is past the end of the block.
  Witness Absent;
  unsigned Lane = 0;
  /// The operation is for the whole warp, and takes no mask.
  bool IsImplied = false;
};

/// Shared memory that nothing wrote is read, and reaches global memory.
struct UnwrittenRead : Observation {
  Declaration Memory;
  Witness Result;
  /// A thread that a bound of unknown size keeps from the store.
  Witness Absent;
};

/// A write through one extern __shared__ array destroys what another held.
struct SharedOverlap : Observation {
  Declaration Written, Destroyed;
  Witness Reader;
};

struct Overrun : Observation {
  enum Storage { Array, DynamicShared, Buffer } In = Array;
  Declaration Memory;
  /// In bytes.
  int64_t Offset = 0, AccessSize = 0, Size = 0;
  /// How far into the buffer the parameter points, and the argument for it.
  int64_t Shift = 0;
  Location Argument;
  /// The one parameter whose value is the buffer's number of elements, if any.
  llvm::StringRef Bound;
  /// The kernel compares some index into the grid with a bound.
  bool Guarded = false;
  /// A <= or > on the way, whose two sides are equal for this thread.
  Location TightGuard;
  /// The figures come from example values of what the launch leaves unknown.
  bool IsExample = false;
  /// The buffer, in the host's execution.
  const Object *OfHost = nullptr;
  /// The launch's shared-memory size, if it is written.
  Location SharedWritten;
  std::vector<Note> History;
  /// The call that allocated the buffer.
  const CallSite *AllocatedIn = nullptr;
};

/// A guard lets index n through, in a grid that is rounded up from n.
struct InclusiveGuard : Observation {
  Location Guard;
};

struct Misalignment : Observation {
  int64_t Alignment = 0, Remainder = 0;
  std::vector<Note> History;
  /// The WMMA function whose tile has a line there.
  llvm::StringRef OfTile;
};

/// A 32-bit product that is used as an index, or widened to become one.
struct NarrowProduct : Observation {
  /// The exact value in Where.Thread, if the launch makes it overflow.
  std::optional<uint64_t> Reaches;
  bool Widened = false;
  /// A hash of the product, if it is written elsewhere than at the use.
  std::optional<uint64_t> Product;
};

/// blockIdx times one axis of blockDim, plus threadIdx along another.
struct AxisMixup : Observation {
  char BlockAxis = 'x', ExtentAxis = 'x', ThreadAxis = 'x';
  int64_t Used = 0, Meant = 0;
};

/// The grid is a quotient, and no thread deals with the remainder.
struct Shortfall : Observation {
  Location Division;
  /// ceil() was meant to round it up.
  bool UnderCeiling = false;
  /// Empty if there may be no remainder.
  std::optional<int64_t> Covered, Wanted;
  /// The kernel tests its index, so one more block would do no harm.
  bool Guarded = false;
};

/// A call through a function pointer or a vtable that host code made.
struct HostCodeCall : Observation {
  Location Argument;
  /// None for a virtual call.
  FunctionRef Function;
  Location Origin;
};

/// A tree reduction halves an odd count, and nothing reads the last element.
struct DroppedElement : Observation {
  Witness Dropped;
  unsigned Count = 0;
};

/// A grid-wide barrier under a launch that is not cooperative.
struct PlainGridSync : Observation {};

/// A read of shared memory that an asynchronous copy may not have reached.
struct EarlyRead : Observation {
  enum Reason {
    NoWait,
    LeftInFlight,
    NotCommitted,
    NoBarrier,
    NoMbarrierWait
  } Cause = NoWait;
  Witness Copy, Wait;
};

/// A write to shared memory whose last contents may still be read. The write or
/// the read is asynchronous.
struct Refill : Observation {
  Witness Reader;
  /// The read is, and nothing has waited for it.
  bool IsInFlight = false;
};

/// A named barrier or an mbarrier opens too early, or never.
struct BarrierFault : Observation {
  /// Where several warps are stuck, the first of these is likeliest the cause.
  enum Type {
    Bytes,
    SameParity,
    TooMany,
    Disagrees,
    PartOfWarp,
    TooFew,
    NoArrival
  } Kind = Bytes;
  /// "barrier 1", or "full[0]".
  std::string Barrier;
  int64_t Expected = 0, Actual = 0;
  /// Where the count or the bytes are given.
  Witness Other;
  bool IsMbarrier = false;
};

/// No cluster barrier lies before, or after, a use of another block's memory.
struct AbsentPeer : Observation {
  int64_t Peer = 0;
  bool IsEarly = false;
};

struct ReusedStorage : Observation {
  Witness Earlier;
  Declaration Storage;
};

/// A collective runs in another block than it is instantiated for.
struct WrongBlock : Observation {
  llvm::StringRef Class;
  Dim Wanted, Launched;
};

/// A thread stores what it made from a result that only the first thread has.
struct LoneResult : Observation {
  Witness Call;
  llvm::StringRef Class;
  bool OfWarp = false;
};

using Fact =
    std::variant<Conflict, Divergence, MaskFault, UnwrittenRead, SharedOverlap,
                 Overrun, Misalignment, NarrowProduct, AxisMixup, Shortfall,
                 HostCodeCall, PlainGridSync, InclusiveGuard, DroppedElement,
                 AbsentPeer, BarrierFault, EarlyRead, LoneResult, Refill,
                 ReusedStorage, WrongBlock>;

} // namespace cudalint::device

#endif
