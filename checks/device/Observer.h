#ifndef CUDA_LINT_CHECKS_DEVICE_OBSERVER_H
#define CUDA_LINT_CHECKS_DEVICE_OBSERVER_H

#include "checks/host/Stopwatch.h"

namespace cudalint::device {

struct AbsentPeer;
struct AxisMixup;
struct BarrierFault;
struct Conflict;
struct Divergence;
struct DroppedElement;
struct EarlyRead;
struct HostCodeCall;
struct InclusiveGuard;
struct LoneResult;
struct MaskFault;
struct Misalignment;
struct NarrowProduct;
struct Overrun;
struct PlainGridSync;
struct Refill;
struct ReusedStorage;
struct SharedOverlap;
struct Shortfall;
struct UnwrittenRead;
struct WrongBlock;

/// Receives the facts of the device analysis, which Facts.h describes.
class Observer : public Timed {
public:
  virtual ~Observer() = default;
  virtual void onAbsentPeer(const AbsentPeer &) {}
  virtual void onAxisMixup(const AxisMixup &) {}
  virtual void onBarrierFault(const BarrierFault &) {}
  virtual void onConflict(const Conflict &) {}
  virtual void onDivergence(const Divergence &) {}
  virtual void onDroppedElement(const DroppedElement &) {}
  virtual void onEarlyRead(const EarlyRead &) {}
  virtual void onHostCodeCall(const HostCodeCall &) {}
  virtual void onInclusiveGuard(const InclusiveGuard &) {}
  virtual void onLoneResult(const LoneResult &) {}
  virtual void onMaskFault(const MaskFault &) {}
  virtual void onMisalignment(const Misalignment &) {}
  virtual void onNarrowProduct(const NarrowProduct &) {}
  virtual void onOverrun(const Overrun &) {}
  virtual void onPlainGridSync(const PlainGridSync &) {}
  virtual void onRefill(const Refill &) {}
  virtual void onReusedStorage(const ReusedStorage &) {}
  virtual void onSharedOverlap(const SharedOverlap &) {}
  virtual void onShortfall(const Shortfall &) {}
  virtual void onUnwrittenRead(const UnwrittenRead &) {}
  virtual void onWrongBlock(const WrongBlock &) {}
};

} // namespace cudalint::device

#endif
