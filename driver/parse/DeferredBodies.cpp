#include "driver/parse/DeferredBodies.h"
#include "checks/lower/Cuda.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {

bool deferBody(Sema &Semantics, FunctionDecl &Instance,
               bool DeviceHasOwnTrees) {
  auto &Queue = Semantics.PendingInstantiations;
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  if (Queue.empty() || Queue.back().first != &Instance || !Pattern ||
      !Pattern->getBody() || Instance.isDefined() ||
      Semantics.getSourceManager().isInSystemHeader(Instance.getLocation()))
    return false;
  const auto *Namer = dyn_cast<FunctionDecl>(Semantics.CurContext);
  if (!DeviceHasOwnTrees && !(Namer && lower::isLoweredOnDemand(*Namer)))
    return false;
  const ir::ExecutionSpace Space = lower::executionSpace(Instance);
  if (Space != ir::ExecutionSpace::Device &&
      !(Space == ir::ExecutionSpace::Kernel && DeviceHasOwnTrees))
    return false;
  Queue.pop_back();
  Instance.setHasSkippedBody();
  return true;
}

} // namespace cudalint
