#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_OBSERVER_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_OBSERVER_H

#include "checks/analysis/Stopwatch.h"

namespace cudalint::host {

class Memory;
struct Access;
struct Call;
struct Departure;
struct Displacement;
struct Launch;
struct Leak;
struct Place;
struct Release;

/// Receives the facts of the host analysis as it meets them.
class Observer : public Timed {
public:
  virtual ~Observer() = default;
  virtual void onLaunch(const Launch &) {}
  virtual void onCall(const Call &) {}
  /// The host's plain uses of its own live memory are left out.
  virtual void onAccess(const Access &) {}
  virtual void onRelease(const Release &) {}
  virtual void onDisplacement(const Displacement &) {}
  virtual void onDeparture(const Departure &) {}
  virtual void onLeak(const Leak &) {}

  virtual void onUnaskedLaunch(const Place &) {}

  void watch(const Memory *Current) { Watched = Current; }

protected:
  /// The state in which the fact arises. Only valid inside a hook.
  const Memory &memory() const { return *Watched; }

private:
  const Memory *Watched = nullptr;
};

} // namespace cudalint::host

#endif
