#include "driver/run/LinkedCode.h"
#include "checks/link/Link.h"
#include "driver/run/Lower.h"
#include "driver/support/CpuTimer.h"

using namespace llvm;

namespace cudalint {

static UnitCode read(LoweredUnit &Unit, const WorkerLimits &Limits) {
  if (Unit.Hash.empty())
    return {};
  if (mustStop(Limits)) {
    Unit.Result.Outcome = {FileStatus::Failed, InterruptedCause.str()};
    return {};
  }
  Expected<UnitCode> Read = UnitCode::of(Unit);
  std::string().swap(Unit.Code);
  if (Read)
    return std::move(*Read);
  Unit.Result.Outcome = {FileStatus::Failed,
                         "faulty IR: " + toString(Read.takeError()), "",
                         "please report this as a bug in cuda-lint"};
  return {};
}

LinkedCode::LinkedCode(Codebase &Code, Workspace &Shared, Effort &Spent)
    : Units(Code.Units.size()) {
  fetchCode(Code, Shared);
  for (const auto [Index, Unit] : enumerate(Code.Units)) {
    const CpuTimer Timer(Spent.Seconds["read"]);
    Spent.IrBytes += Unit.Code.size();
    Units[Index] = read(Unit, Shared.Limits);
  }
  const CpuTimer Timer(Spent.Seconds["link"]);
  for (const auto [Index, Each] : enumerate(Units)) {
    std::map<uint32_t, std::vector<const ir::Module *>> Variants;
    for (const ir::Module &M : Each.Modules) {
      Variants[M.Variant].push_back(&M);
      Homes[&M] = Index;
    }
    // Where a variant gave no tree, the others cannot be told apart.
    const auto &Targets = Code.Units[Index].Targets;
    std::vector<std::string> Any;
    for (const std::vector<std::string> &Own : Targets)
      append_range(Any, Own);
    for (const auto &[Variant, Modules] : Variants)
      Files.emplace_back(
          Modules, Variants.size() == Targets.size() ? Targets[Variant] : Any);
  }
  Programs = link::findPrograms(Files);
}

} // namespace cudalint
