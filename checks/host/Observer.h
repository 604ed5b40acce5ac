#ifndef CUDA_LINT_CHECKS_HOST_OBSERVER_H
#define CUDA_LINT_CHECKS_HOST_OBSERVER_H

#include "checks/host/Facts.h"
#include "checks/host/Stopwatch.h"

namespace cudalint::host {

class World;
struct TensorEvent;

/// Receives the facts of an execution as it meets them.
class Observer : public Timed {
public:
  virtual ~Observer() = default;
  virtual void onLaunch(const Launch &) {}
  virtual void onCall(const Call &) {}
  /// The host's plain uses of its own live memory are left out.
  virtual void onAccess(const Access &) {}
  virtual void onRelease(const Release &) {}
  virtual void onUnordered(const Unordered &) {}
  virtual void onReplay(const Replay &) {}
  virtual void onStorageUse(const StorageUse &) {}
  virtual void onDisplacement(const Displacement &) {}
  virtual void onDeparture(const Departure &) {}
  virtual void onLeak(const Leak &) {}
  virtual void onUnaskedLaunch(const Place &) {}
  virtual void onTensor(const TensorEvent &) {}
  /// A root that has met tensors is done.
  virtual void onOperatorEnd() {}

  void watch(const World *Current) { Watched = Current; }

protected:
  /// The state in which the fact arises. Only valid inside a hook.
  const World &world() const { return *Watched; }

private:
  const World *Watched = nullptr;
};

} // namespace cudalint::host

#endif
