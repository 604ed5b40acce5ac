#ifndef CUDA_LINT_CHECKS_DEVICE_OBSERVER_H
#define CUDA_LINT_CHECKS_DEVICE_OBSERVER_H

#include "checks/host/Stopwatch.h"

namespace cudalint::device {

struct AxisMixup;
struct Conflict;
struct Divergence;
struct DroppedElement;
struct HostCodeCall;
struct InclusiveGuard;
struct MaskFault;
struct Misalignment;
struct NarrowProduct;
struct Overrun;
struct PlainGridSync;
struct SharedOverlap;
struct Shortfall;
struct UnwrittenRead;

/// Receives the facts of the device analysis, which Facts.h describes.
class Observer : public Timed {
public:
  virtual ~Observer() = default;
  virtual void onAxisMixup(const AxisMixup &) {}
  virtual void onConflict(const Conflict &) {}
  virtual void onDivergence(const Divergence &) {}
  virtual void onDroppedElement(const DroppedElement &) {}
  virtual void onHostCodeCall(const HostCodeCall &) {}
  virtual void onInclusiveGuard(const InclusiveGuard &) {}
  virtual void onMaskFault(const MaskFault &) {}
  virtual void onMisalignment(const Misalignment &) {}
  virtual void onNarrowProduct(const NarrowProduct &) {}
  virtual void onOverrun(const Overrun &) {}
  virtual void onPlainGridSync(const PlainGridSync &) {}
  virtual void onSharedOverlap(const SharedOverlap &) {}
  virtual void onShortfall(const Shortfall &) {}
  virtual void onUnwrittenRead(const UnwrittenRead &) {}
};

} // namespace cudalint::device

#endif
