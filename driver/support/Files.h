#ifndef CUDA_LINT_DRIVER_SUPPORT_FILES_H
#define CUDA_LINT_DRIVER_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include <string>

namespace cudalint {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Replaces the file in one step, keeping its permissions and any link to it.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Absolute, and with no symbolic links if the file exists.
std::string realPath(llvm::StringRef Path);

/// Path, taken from Folder unless it is absolute.
std::string inFolder(llvm::StringRef Folder, llvm::StringRef Path);

/// Path as seen from Folder if it lies inside, or else unchanged.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

} // namespace cudalint

#endif
