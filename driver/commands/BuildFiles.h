#ifndef CUDA_LINT_DRIVER_COMMANDS_BUILDFILES_H
#define CUDA_LINT_DRIVER_COMMANDS_BUILDFILES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint {

/// What Makefiles, CMake files and scripts mention, under whatever condition.
/// They are never run, so these are only candidates.
struct BuildHints {
  /// NAME or NAME=VALUE.
  std::vector<std::string> Defines;
  std::vector<std::string> IncludeFolders;
};

bool isBuildFile(llvm::StringRef Name);

void readBuildFile(llvm::StringRef Text, llvm::StringRef Folder,
                   llvm::StringRef Root, BuildHints &Hints);

} // namespace cudalint

#endif
