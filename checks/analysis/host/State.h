#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_STATE_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_STATE_H

#include "checks/analysis/host/Contents.h"
#include "checks/analysis/host/SharedArray.h"
#include "checks/analysis/host/Work.h"

namespace cudalint::host {

/// What is known about an object on one path.
struct Status {
  Contents Bytes;
  enum Life { Live, Released, LostToReset, Doubtful } Is = Live;
  Place Ended;
  /// Null for a delete, or the end of a container.
  const api::Function *EndedBy = nullptr;
  bool EndedByDestructor = false;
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
  Lane Stream;
  /// Whether the mode forbids unsafe calls in this thread.
  bool Strict = false;
  Place At;
};

/// Everything that may differ between two paths.
struct State {
  bool Reachable = false;
  SharedArray<Status> Objects;
  Path Taken;
  Work Queued;
  /// Launches whose error nobody has asked for.
  Work Unasked;
  DeviceChoice Device;
  std::optional<Capture> Capturing;
  /// A capture may be under way, so what is queued may not run now.
  bool MayCapture = false;
};

} // namespace cudalint::host

#endif
