#ifndef CUDA_LINT_CHECKS_HOST_STATE_H
#define CUDA_LINT_CHECKS_HOST_STATE_H

#include "checks/host/Work.h"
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
};

/// Streams, events and handles keep what is known of them in their contents.
enum Slot { PointerModeSlot = 0, StreamSlot = 8, RecordedSlot = 0 };
constexpr int64_t SlotSize = 8;

/// A stream capture that has begun and not ended.
struct Capture {
  Queue Stream;
  /// Whether the mode forbids unsafe calls in this thread.
  bool Strict = false;
  Place At;
};

/// Everything that may differ between two paths.
struct State : Store {
  SharedArray<Status, 6> Statuses;
  Work Queued;
  /// Launches whose error nobody has asked for.
  Work Unasked;
  DeviceChoice Device;
  std::optional<Capture> Capturing;
  /// A capture may be under way, so what is queued may not run now.
  bool MayCapture = false;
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
