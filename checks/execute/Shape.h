#ifndef CUDA_LINT_CHECKS_EXECUTE_SHAPE_H
#define CUDA_LINT_CHECKS_EXECUTE_SHAPE_H

#include "checks/ir/Module.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace cudalint::execute {

/// The blocks that can run again before control leaves them.
struct Loop {
  uint32_t Header = 0;
  llvm::BitVector Blocks;
  bool LeadsToCuda = false;
  /// Where its condition leads when it fails; none for an endless loop.
  ir::BlockId Exit;
  bool TestsLast = false;
  /// The temporaries that no round leaves to the next.
  std::vector<uint32_t> Temporaries;
};

/// What the executor needs to know of a function's control flow.
struct Shape {
  Shape(const ir::Function &F,
        llvm::function_ref<bool(const ir::Instruction &)> LeadsToCuda);

  /// By header.
  std::map<uint32_t, Loop> Loops;
  /// No return can follow.
  llvm::BitVector Doomed;
  /// It is doomed, and the program ends before anything else happens to CUDA.
  llvm::BitVector OnlyQuits;
  llvm::BitVector UsesCuda, Catches;
};

} // namespace cudalint::execute

#endif
