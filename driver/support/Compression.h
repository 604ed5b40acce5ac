#ifndef CUDA_LINT_DRIVER_SUPPORT_COMPRESSION_H
#define CUDA_LINT_DRIVER_SUPPORT_COMPRESSION_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// With the length and a checksum.
std::string compressed(llvm::StringRef Bytes);

/// Empty if the bytes are damaged.
std::optional<std::string> decompressed(llvm::StringRef Bytes);

} // namespace cudalint

#endif
