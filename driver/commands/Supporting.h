#ifndef CUDA_LINT_DRIVER_COMMANDS_SUPPORTING_H
#define CUDA_LINT_DRIVER_COMMANDS_SUPPORTING_H

#include "driver/commands/Unit.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

struct Support {
  std::vector<const Unit *> Chosen;
  /// The number of files that might have helped, but would cost too much.
  size_t LeftOut = 0;
};

/// Chooses among the files that use no CUDA those that may define what the
/// others use, or use what they define, and so on from those. The text alone
/// decides, so every shard chooses alike.
Support chooseSupport(llvm::ArrayRef<const Unit *> Cuda,
                      llvm::ArrayRef<Unit> Plain);

} // namespace cudalint

#endif
