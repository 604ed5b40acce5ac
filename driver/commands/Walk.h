#ifndef CUDA_LINT_DRIVER_COMMANDS_WALK_H
#define CUDA_LINT_DRIVER_COMMANDS_WALK_H

#include "llvm/Support/FileSystem.h"
#include <functional>
#include <vector>

namespace cudalint {

/// In sorted order.
std::vector<llvm::sys::fs::directory_entry> entriesOf(llvm::StringRef Folder);

/// A file or folder that will not be analysed, though nobody excluded it.
struct PassedOver {
  std::string Path, Cause, Remedy;
  /// The build may well compile it, so the run is not clean.
  bool Fails = false;
};

/// For a path that is no regular file that can be opened, and no folder.
PassedOver unreadableFile(llvm::StringRef Path);

using Exclusion = std::function<bool(llvm::StringRef Path, bool IsFolder)>;

struct Listing {
  /// Source files and headers, as the walk reached them through any links.
  std::vector<std::string> Files;
  /// Python files, which may hold CUDA in strings.
  std::vector<std::string> Scripts;
  std::vector<PassedOver> Others;
};

/// Walks Folder. What Git does not track is left out if it is hidden, or if a
/// .gitignore from Root downwards names it.
Listing listSources(llvm::StringRef Root, llvm::StringRef Folder,
                    const Exclusion &Excluded);

/// The files in which to look for a header or its template.
std::vector<std::string> indexFiles(llvm::StringRef Root);

} // namespace cudalint

#endif
