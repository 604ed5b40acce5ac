#ifndef CUDA_LINT_DRIVER_COMMANDS_INCLUDES_H
#define CUDA_LINT_DRIVER_COMMANDS_INCLUDES_H

#include "driver/commands/Outline.h"
#include "driver/commands/SourceTree.h"
#include "driver/commands/Toolkit.h"
#include "driver/commands/Unit.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint {

/// All that a file appears to include, whatever its #if lines say.
struct Reach {
  struct UserFile {
    std::string Path;
    const Outline *Content;
    /// The index of the first file that includes it; 0 for the file itself.
    size_t Includer;
  };
  std::vector<UserFile> UserFiles;
  std::vector<std::string> StandardHeaders, LibraryHeaders;
  /// Those of PyTorch, Python and pybind11: the found, and the missing.
  std::vector<std::string> PackageHeaders, AbsentPackageHeaders;
  bool IncludesCuda = false;
  /// A toolkit header that builds on the runtime API, which cuda.h does not.
  bool IncludesRuntime = false;

  /// It includes a header of C++'s library under no condition.
  bool NeedsCxx = false;
  /// The macros that would lead to a header that is missing.
  llvm::StringSet<> Unusable;
  std::vector<GeneratedHeader> Generated;
  std::vector<GuessedHeader> GuessedHeaders;

  bool any(bool Outline::*Property) const;
  bool tests(llvm::StringRef Macro) const;
};

class IncludeScanner {
public:
  /// Given a Tree, adds to Settings the folders that the includes need.
  /// AddPackages is called before the first search for a package's header.
  Reach follow(llvm::StringRef File, const Toolkit &Cuda,
               CompileSettings &Settings, SourceTree *Tree,
               llvm::function_ref<void()> AddPackages);

  const Outline &outline(llvm::StringRef File);

  /// The word stands somewhere in the files.
  bool mentions(const Reach &Seen, llvm::StringRef Word);

  bool isFile(const llvm::Twine &Path);

  /// Gives the outline of a file that is not on the disk.
  void pretend(llvm::StringRef File, llvm::StringRef Text);
  /// The same, in place of any outline that the file has.
  void replace(llvm::StringRef File, llvm::StringRef Text) {
    Outlines[File] = outlineOf(Text);
  }

private:
  class Search;

  llvm::StringMap<Outline> Outlines;
  llvm::StringMap<bool> IsFile;
  /// By the word, and then the file.
  llvm::StringMap<llvm::DenseMap<const Outline *, bool>> Mentions;
};

} // namespace cudalint

#endif
