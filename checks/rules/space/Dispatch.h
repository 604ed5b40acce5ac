#ifndef CUDA_LINT_CHECKS_RULES_SPACE_DISPATCH_H
#define CUDA_LINT_CHECKS_RULES_SPACE_DISPATCH_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// Whether a function between the allocation and the access has chosen its way
/// by a value that is not followed. Code that runs on either side does so by a
/// flag, which also says where its memory lies.
inline bool isBehindLostDispatch(const host::World &Memory, const Access &Use) {
  const CallSite *Accessor = Use.Under ? Use.Under->At.Within : Memory.Stack;
  const CallSite *Owner =
      commonCaller(Accessor, Use.Address.target()->Created.Within);
  if (Accessor == Owner)
    return false;
  for (const Path *Link = Memory.Now.Taken; Link; Link = Link->Parent) {
    const Term *Test = Link->Condition;
    if (Link->Why != Path::Branch || !Link->Source ||
        !(Test->has(OnUnknown) ||
          (Test->has(OnUnseen) && !Test->has(OnCaller))))
      continue;
    for (const CallSite *Site = Accessor->Caller; Site && Site != Owner;
         Site = Site->Caller)
      if (Site->Callee.In == Link->Source.In &&
          llvm::any_of(Site->Callee->Instructions,
                       [&](const ir::Instruction &I) {
                         return I.Span == Link->Source.Span;
                       }))
        return true;
  }
  return false;
}

} // namespace cudalint

#endif
