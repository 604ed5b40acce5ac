#ifndef CUDA_LINT_DRIVER_COMMANDS_BUILDHINTS_H
#define CUDA_LINT_DRIVER_COMMANDS_BUILDHINTS_H

#include "driver/commands/BuildFiles.h"
#include "llvm/ADT/SmallVector.h"

namespace cudalint {

/// What the build files say about one source file. Macros are NAME or
/// NAME=VALUE.
struct BuildHints {
  /// What a build with no options gives it, the folders in their order.
  std::vector<std::string> DefaultMacros, DefaultFolders;
  /// Those, and all else that is mentioned in its folder or above.
  std::vector<std::string> Macros, Folders;
  /// As in BuildTarget, if a setup.py builds the file.
  std::string Extension;
  std::vector<std::string> Options;
};

/// A project's build files, read when they are first asked about.
class BuildIndex {
public:
  explicit BuildIndex(std::string Root) : Root(std::move(Root)) {}

  BuildHints hintsFor(llvm::StringRef Source);

  /// Those of Folder and of the folders above it, the nearest first.
  std::vector<const Build *> buildsFor(llvm::StringRef Folder);

  /// No text for a file outside the project, or past the limit.
  std::string read(llvm::StringRef Path) const;

private:
  struct Builds {
    Build CMake, Make, Setup, Scripts;
    bool HasMakefile = false;
  };
  /// Focus is the folder, at or below this one, that is being asked about.
  Builds &buildsIn(llvm::StringRef Folder, llvm::StringRef Focus);
  llvm::SmallVector<llvm::StringRef>
  foldersUpFrom(llvm::StringRef Folder) const;

  std::string Root;
  llvm::StringMap<Builds> ByFolder;
};

} // namespace cudalint

#endif
