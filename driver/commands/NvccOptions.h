#ifndef CUDA_LINT_DRIVER_COMMANDS_NVCCOPTIONS_H
#define CUDA_LINT_DRIVER_COMMANDS_NVCCOPTIONS_H

#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct NvccOption {
  enum ValueKind { NoValue, OneValue, CommaList };

  /// Without their dashes.
  llvm::StringRef Long, Short;
  ValueKind Takes = NoValue;
};

/// Finds "--long" or "-short" among the options of nvcc, past and present.
const NvccOption *findNvccOption(llvm::StringRef Spelling);

} // namespace cudalint

#endif
