#ifndef CUDA_LINT_CHECKS_DEVICE_CONFLICTKINDS_H
#define CUDA_LINT_CHECKS_DEVICE_CONFLICTKINDS_H

#include "checks/device/Search.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::device {

/// One thread's part in an access.
struct Touch {
  const Event *Access;
  Thread Who;
  Number Address;
  /// The previous touch of the same granule.
  int Previous = -1;
};

/// Tells what harm two unordered touches of one location do, if any.
class ConflictKinds {
public:
  explicit ConflictKinds(Search &In) : In(In), Run(In.Run) {}

  /// OnData: the two threads meet only for some data.
  std::optional<Conflict::Type> classify(const Touch &First,
                                         const Touch &Second, bool OnData);

  /// The loads of the interval and region at hand.
  llvm::DenseSet<const Term *> Loads;

private:
  bool isHarmlessRead(const Touch &Reader, const Touch &Writer, bool OnData);
  bool isUnusedBy(const Touch &Reader, const Event &Write) const;
  bool isStopFlag(const Event &Read, const Event &Write) const;
  bool rereads(const Event &Write, const Term *Within) const;
  bool computesFrom(const Event &Write, const Term *Within) const;

  Search &In;
  const Trace &Run;
};

} // namespace cudalint::device

#endif
