#ifndef CUDA_LINT_DRIVER_COMMANDS_BUILDFILES_H
#define CUDA_LINT_DRIVER_COMMANDS_BUILDFILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace cudalint {

/// Stands in expanded text for whatever only running the build would tell.
inline constexpr char UnknownValue = '\x01';

/// Limits for one Makefile or CMake project, with all that it includes. What
/// lies past them is passed over.
inline constexpr size_t MaxBuildFileBytes = 1 << 20, MaxBuildWork = 32 << 20;
inline constexpr unsigned MaxBuildDepth = 32;

/// Counts the bytes that are read, expanded or kept.
class BuildBudget {
public:
  bool spend(size_t Bytes) {
    Left -= std::min(Left, Bytes + 32);
    return Left > 0;
  }

private:
  size_t Left = MaxBuildWork;
};

struct BuildFlag {
  bool IsFolder = false;
  /// NAME, NAME=VALUE, or an absolute path.
  std::string Value;
  /// A build with no options gives it. Others are merely mentioned.
  bool ByDefault = false;
  /// The host compiler's files do not get it.
  bool OnlyForCuda = false;
  bool OnlyForHost = false;
};
using BuildFlags = std::vector<BuildFlag>;

/// A target of CMake's, or a rule of Make's.
struct BuildTarget {
  std::string Folder;
  /// Paths or file names, in which "*" stands for anything.
  std::vector<std::string> Sources;
  /// Its own, and those for the targets that link it.
  BuildFlags Flags, Interface;
  std::vector<std::string> Links;
  /// It speaks only for the files below its folder.
  bool IsLocal = false;
  /// For a PyTorch extension: its name, and its flags other than -D and -I.
  std::string Extension;
  std::vector<std::string> CudaOptions, HostOptions;
};

/// A header that the build would write.
struct ConfiguredHeader {
  std::string Template, Output, Text;
};

/// What the build files of one folder say. They are read, and never run.
struct Build {
  /// For all that is built in a folder or below it. Each folder that CMake
  /// would enter has an entry.
  llvm::StringMap<BuildFlags> InFolder;
  std::vector<BuildTarget> Targets;
  llvm::StringMap<size_t> TargetNamed;
  std::vector<ConfiguredHeader> Headers;
  llvm::StringMap<std::string> Variables;
  /// What a Makefile hands to those below it.
  llvm::StringMap<std::string> Exported;
  /// The folders that were left out for lying off the focus.
  llvm::StringSet<> Deferred;
};

/// Gives no text for a file that is absent or not to be read.
using BuildFileReader = llvm::function_ref<std::string(llvm::StringRef Path)>;

/// Starts from the CMakeLists.txt in Folder. If Focus names a folder, others
/// that only build a program of their own are left out, to save time.
void readCMakeProject(llvm::StringRef Folder, BuildFileReader Read, Build &Out,
                      llvm::StringRef Focus = "");

/// Also serves for scripts. Out.Exported is the environment. Unless IsMain, no
/// flag counts as a default.
void readMakefile(llvm::StringRef Path, bool IsMain, llvm::StringRef Root,
                  BuildFileReader Read, Build &Out);

/// Gives a target for each extension that a setup.py declares.
void readSetupScript(llvm::StringRef Path, llvm::StringRef Root,
                     BuildFileReader Read, Build &Out);

/// A file other than CMake's that may hold a compiler's flags.
bool isMakefileOrScript(llvm::StringRef Name);

/// One of those, or one of CMake's.
bool isBuildFile(llvm::StringRef Name);

/// A name such as USE_CUDA, which is taken to be on.
bool isCudaSwitch(llvm::StringRef Name);

/// NAME=VALUE as the compiler gets it. Empty if the value is not known.
std::string cleanDefinition(llvm::StringRef Written);

/// An unknown start of the path is taken for Folder, and for Root.
void addIncludeFolder(llvm::StringRef Written, llvm::StringRef Folder,
                      llvm::StringRef Root, bool ByDefault, BuildBudget &Budget,
                      BuildFlags &Out);

/// Finds the -D and -I flags in a line for the shell.
void findFlags(llvm::StringRef Line, llvm::StringRef Folder,
               llvm::StringRef Root, bool ByDefault, BuildBudget &Budget,
               BuildFlags &Out);

} // namespace cudalint

#endif
