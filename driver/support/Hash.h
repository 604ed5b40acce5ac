#ifndef CUDA_LINT_DRIVER_SUPPORT_HASH_H
#define CUDA_LINT_DRIVER_SUPPORT_HASH_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

/// Sixteen hexadecimal digits, the same on every machine and in every release.
std::string stableHash(llvm::StringRef Text);

} // namespace cudalint

#endif
