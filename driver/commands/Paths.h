#ifndef CUDA_LINT_DRIVER_COMMANDS_PATHS_H
#define CUDA_LINT_DRIVER_COMMANDS_PATHS_H

#include "llvm/Support/Error.h"
#include <string>

namespace cudalint {

/// Name as seen from Directory. It has no "." or "..", and keeps its symbolic
/// links unless a ".." passes through one.
std::string absolutePath(llvm::StringRef Directory, llvm::StringRef Name);

std::string currentDirectory();

bool exists(const llvm::Twine &Path);

/// Path is Folder, or lies below it.
bool isWithin(llvm::StringRef Folder, llvm::StringRef Path);

/// Without its byte order mark. UTF-16 is an error that says so.
llvm::Expected<std::string> readText(llvm::StringRef Path);

bool isUtf16(llvm::StringRef Bytes);

} // namespace cudalint

#endif
