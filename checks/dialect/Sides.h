// What the exported database and the plugin agree on.

#ifndef CUDA_LINT_CHECKS_DIALECT_SIDES_H
#define CUDA_LINT_CHECKS_DIALECT_SIDES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"
#include <string>

namespace cudalint {

/// An entry defines one of these if another entry reads the other side.
constexpr llvm::StringLiteral HostSideMacro = "CUDA_LINT_HOST_SIDE",
                              DeviceSideMacro = "CUDA_LINT_DEVICE_SIDE";

/// The value of HostSideMacro. clang-tidy lends an entry to a file that has
/// none, and no other entry reads that file's device side.
inline std::string fileMark(llvm::StringRef RealPath) {
  return "file" + std::to_string(llvm::xxh3_64bits(RealPath));
}

/// Marks an entry that compiles the file which includes its own.
constexpr llvm::StringLiteral FragmentMacro = "CUDA_LINT_FRAGMENT";

/// Defined for a file that the program does not analyse in full. The value is
/// 'x' and the cause in hexadecimal, so that any text makes one token.
inline std::string unreadMacro(llvm::StringRef RealPath, bool Fails) {
  return (Fails ? "CUDA_LINT_PARTIAL_" : "CUDA_LINT_SKIPPED_") +
         fileMark(RealPath);
}

/// Whether a file's text may read differently on the host and on the device.
inline bool mayTestSide(llvm::StringRef Text) {
  return Text.contains("__CUDA_ARCH_") || Text.contains("NV_IF_") ||
         Text.contains("NV_DISPATCH_TARGET") || Text.contains("CUB_PTX_ARCH") ||
         Text.contains("CUB_IS_DEVICE_CODE");
}

} // namespace cudalint

#endif
