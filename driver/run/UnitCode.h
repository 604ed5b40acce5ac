#ifndef CUDA_LINT_DRIVER_RUN_UNITCODE_H
#define CUDA_LINT_DRIVER_RUN_UNITCODE_H

#include "checks/ir/Module.h"
#include "checks/syntax/fixes/Repair.h"
#include "driver/result/FunctionNames.h"
#include "driver/result/Serialise.h"
#include "driver/run/Codebase.h"

namespace cudalint {

namespace fixes {
inline auto fields(Replacement &R) { return std::tie(R.Old, R.Text); }
inline auto fields(Repair &R) {
  return std::tie(R.Edits, R.Statement, R.Counterpart);
}
} // namespace fixes

using RepairTable = std::map<fixes::Fault, fixes::Alternatives>;

/// What outlives a unit's syntax trees.
struct UnitCode {
  /// One for each variant, side and architecture.
  std::vector<ir::Module> Modules;
  FunctionNames Functions;
  /// Only under Job::NeedsAllRepairs.
  RepairTable Repairs;

  /// Fails unless the IR passes the verifier.
  static llvm::Expected<UnitCode> of(const LoweredUnit &Unit);
};

/// The same with the modules as bytes, and with paths that serve any checkout.
struct PackedCode {
  std::vector<std::string> Modules;
  FunctionNames Functions;
  RepairTable Repairs;
};

inline auto fields(PackedCode &C) {
  return std::tie(C.Modules, C.Functions, C.Repairs);
}

void forEachPath(ir::Module &M, PathVisitor Visit);
void forEachPath(RepairTable &Repairs, PathVisitor Visit);

} // namespace cudalint

#endif
