#ifndef CUDA_LINT_CHECKS_RULES_LIFETIME_ENDING_H
#define CUDA_LINT_CHECKS_RULES_LIFETIME_ENDING_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// Why something that is used no longer exists. Each cause has its own rule.
enum class Cause { None, Release, OrderedRelease, ShallowCopy, StaleUpload };

inline bool wasFreedByACopy(const Status &Now) {
  return Now.Is == Status::Released && Now.SharedAt && Now.EndedByDestructor;
}

inline Cause causeOf(const Access &Use, const Status &Now) {
  const Space In =
      Use.Address.target() ? Use.Address.target()->In : Space::Unknown;
  const bool InvolvesCuda =
      Use.By != Agent::Host ||
      (Now.EndedBy && Now.EndedBy->From != api::Library::C);
  if (Now.Is != Status::Released || !InvolvesCuda || In == Space::Local ||
      In == Space::Shared)
    return Cause::None;
  if (wasFreedByACopy(Now))
    return Cause::ShallowCopy;
  if (Use.Address->Uploaded && Use.onDevice())
    return Cause::StaleUpload;
  return Now.EndedBy && Now.EndedBy->position(Role::Stream)
             ? Cause::OrderedRelease
             : Cause::Release;
}

} // namespace cudalint

#endif
