#ifndef CUDA_LINT_DRIVER_SUPPORT_TEXT_H
#define CUDA_LINT_DRIVER_SUPPORT_TEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

/// For JSON: bytes of another encoding become U+FFFD.
std::string utf8(llvm::StringRef Bytes);

/// For terminals, XML and HTML: control characters become <U+001B>, and bytes
/// of another encoding <E9>, as Clang shows them.
std::string printable(llvm::StringRef Bytes);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace cudalint

#endif
