#ifndef CUDA_LINT_CHECKS_HOST_STATE_H
#define CUDA_LINT_CHECKS_HOST_STATE_H

#include "checks/host/Facts.h"
#include "checks/symbolic/Memory.h"

namespace cudalint::host {

/// What the runtime knows of an object on one path.
struct Status {
  enum Life { Live, Released, LostToReset, Doubtful } Is = Live;
  /// Null where these are certain: when it exists, and when Is holds.
  const Term *CreatedIf = nullptr, *EndedIf = nullptr;
  /// The path on which EndedIf arose.
  const Path *Since = nullptr;
  Place Ended;
  uint64_t EndedWhen = 0;
  /// Null for a delete, or the end of a container.
  const api::Function *EndedBy = nullptr;
  bool EndedByDestructor = false;
  /// The program may branch on what kind of memory it is.
  bool Inspected = false;
  /// Pinned after the fact.
  bool Registered = false;
  /// Where an object that owns it was copied member by member.
  Place SharedAt;
  /// For a symbol: the one device whose instance the host has filled.
  std::optional<DeviceChoice> FilledOn;
  Place FilledAt;
  /// Where the container or the last tensor whose elements it is was destroyed.
  Place Discarded;
  /// The first tensor since then, which may have got its block.
  Place Reused;
};

/// Streams, events and handles keep what is known of them in their contents.
enum Slot {
  PointerModeSlot = 0,
  StreamSlot = 8,
  RecordedSlot = 0,
  /// The elements that a plan transforms, and those of their half spectra.
  PointsSlot = 16,
  BinsSlot = 24,
  /// The first of the buffers that a descriptor stands for.
  ViewedSlot = 0
};
constexpr int64_t SlotSize = 8;

/// A stream capture that has begun and not ended.
struct Capture {
  Queue Stream;
  /// Whether the mode forbids unsafe calls in this thread.
  bool Strict = false;
  Place At;
  /// The other streams, and the events, that have become part of it.
  llvm::SmallVector<Queue, 2> Forks;
  enum { NewGraph, GivenGraph, OneNode } Fills = NewGraph;

  bool includes(const Queue &Used) const {
    return Fills == OneNode ||
           ((Used.Of || Used.Is != Queue::Unknown) &&
            (Used.mayBe(Stream) || llvm::is_contained(Forks, Used)));
  }
};

/// Addresses that cuMemMap has mapped, and that no device may access yet.
struct Mapping {
  const Object *In;
  Polynomial Begin, Size;
  Place At;

  bool operator==(const Mapping &Other) const {
    return In == Other.In && Begin == Other.Begin && Size == Other.Size;
  }
};

/// Everything that may differ between two paths.
struct State : Store {
  SharedArray<Status, 6> Statuses;
  Work Queued;
  /// Launches whose error nobody has asked for.
  Work Unasked;
  DeviceChoice Device;
  std::optional<Capture> Capturing;
  /// How many may be under way. Queued then holds what Capturing has recorded.
  unsigned Captures = 0;
  /// The sends and receives that MPI may not have completed.
  Work Messages;
  /// The depth of NCCL's groups, and the calls that wait for their end.
  unsigned Groups = 0;
  std::vector<const Call *> Grouped;
  std::vector<Mapping> Closed;
  /// Some device may have been given access to another's memory.
  bool PeerAccess = false;
  /// When code out of sight last ran, which may never have returned.
  uint64_t LastUnseen = 0;
  /// The address of the exception in flight, or of the one being handled.
  Value Exception;

  bool isReachable() const { return Taken; }
};

} // namespace cudalint::host

#endif
