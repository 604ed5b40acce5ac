#ifndef CUDA_LINT_DRIVER_COMMANDS_NAMES_H
#define CUDA_LINT_DRIVER_COMMANDS_NAMES_H

#include "llvm/ADT/DenseSet.h"
#include <string>

namespace cudalint {

/// What a file may offer to others and need of them, as far as its tokens show
/// with no preprocessing. Names are hashed, and have no scope.
struct Names {
  /// Its functions and initialised variables that are not private to it.
  llvm::DenseSet<uint64_t> Defined;
  /// The words in its bodies, initialisers and macros.
  llvm::DenseSet<uint64_t> Used;
};

Names namesIn(const std::string &Text);

} // namespace cudalint

#endif
