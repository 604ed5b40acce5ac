#ifndef CUDA_LINT_DRIVER_COMMANDS_TRANSLATE_H
#define CUDA_LINT_DRIVER_COMMANDS_TRANSLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cudalint {

enum class Language { C, Cxx, Cuda };

/// sm_90a is {90, 'a'}.
struct Architecture {
  unsigned Number = 0;
  char Suffix = 0;

  auto operator<=>(const Architecture &) const = default;
};

/// All in a compiler's command line that changes how a file reads. Paths are
/// absolute.
struct CompileSettings {
  /// As the command names it; empty for another compiler.
  std::string Nvcc;
  bool CompilesCAsCxx = false;
  std::string CudaPath;
  std::optional<Language> Source;
  /// As in -std=.
  std::string Standard;
  /// -DNAME[=VALUE] and -UNAME, in order.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteFolders, IncludeFolders, SystemFolders;
  /// Those of a Python environment, which must not hide the toolkit's headers.
  std::vector<std::string> PackageFolders;
  std::vector<std::string> PreIncludes;
  std::set<Architecture> Architectures;
  /// Flags that Clang takes as they are.
  std::vector<std::string> HostFlags;
  /// Flags that neither nvcc nor Clang knows.
  std::vector<std::string> Unknown;
  /// Response files that could not be read.
  std::vector<std::string> Unreadable;
  /// From -arch=all or all-major, whose meaning depends on the toolkit.
  enum { Listed, AllMajor, All } Range = Listed;
  /// The host compiler is Clang, and not GCC.
  bool HostIsClang = false;

  bool operator==(const CompileSettings &) const = default;
};

/// The text of NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
struct NvccEnvironment {
  std::string Prepended, Appended;
};

/// Reads a whole command: launchers, nvcc or another compiler, and its flags.
CompileSettings translateCommand(llvm::ArrayRef<std::string> Command,
                                 llvm::StringRef Directory,
                                 NvccEnvironment Environment = {});

/// Adds flags that may be meant for nvcc or for Clang.
void translateFlags(llvm::ArrayRef<std::string> Flags,
                    llvm::StringRef Directory, CompileSettings &Settings);

} // namespace cudalint

#endif
