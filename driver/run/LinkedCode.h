#ifndef CUDA_LINT_DRIVER_RUN_LINKEDCODE_H
#define CUDA_LINT_DRIVER_RUN_LINKEDCODE_H

#include "checks/link/Program.h"
#include "driver/run/UnitCode.h"
#include "driver/run/Workspace.h"

namespace cudalint {

/// The IR of a codebase, read and linked.
class LinkedCode {
public:
  /// Takes the units' Code. A unit whose IR does not pass the verifier fails.
  LinkedCode(Codebase &Code, Workspace &Shared, Effort &Spent);
  LinkedCode(const LinkedCode &) = delete;

  /// In the order of Codebase::Units.
  llvm::ArrayRef<UnitCode> units() const { return Units; }
  llvm::ArrayRef<link::Program> programs() const { return Programs; }
  size_t unitOf(const ir::Module &M) const { return Homes.at(&M); }

private:
  std::vector<UnitCode> Units;
  llvm::DenseMap<const ir::Module *, size_t> Homes;
  std::vector<link::ObjectFile> Files;
  std::vector<link::Program> Programs;
};

} // namespace cudalint

#endif
