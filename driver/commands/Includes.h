#ifndef CUDA_LINT_DRIVER_COMMANDS_INCLUDES_H
#define CUDA_LINT_DRIVER_COMMANDS_INCLUDES_H

#include "driver/commands/Outline.h"
#include "driver/commands/SourceTree.h"
#include "driver/commands/Toolkit.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

/// All that a file appears to include, whatever its #if lines say.
struct Reach {
  struct UserFile {
    std::string Path;
    const Outline *Content;
    /// 0 for the file itself, 1 for what it includes, and so on.
    unsigned Depth;
  };
  std::vector<UserFile> UserFiles;
  std::vector<std::string> StandardHeaders, LibraryHeaders;
  bool IncludesCuda = false;
  /// A toolkit header that builds on the runtime API, which cuda.h does not.
  bool IncludesRuntime = false;

  bool any(bool Outline::*Property, unsigned MaxDepth = UINT_MAX) const;
  bool tests(llvm::StringRef Macro) const;
};

class IncludeScanner {
public:
  /// Given a Tree, adds to Settings the folders that the includes need.
  Reach follow(llvm::StringRef File, const Toolkit &Cuda,
               CompileSettings &Settings, SourceTree *Tree);

  /// Empty for a file that cannot be read.
  const Outline &outline(llvm::StringRef File);

private:
  class Search;
  bool isFile(const llvm::Twine &Path);

  llvm::StringMap<Outline> Outlines;
  llvm::StringMap<bool> IsFile;
  std::vector<std::string> CompilerFolders;
};

} // namespace cudalint

#endif
