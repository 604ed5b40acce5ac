#ifndef CUDA_LINT_DRIVER_COMMANDS_UNIT_H
#define CUDA_LINT_DRIVER_COMMANDS_UNIT_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

/// What the user asked to have analysed.
struct Inputs {
  /// Files and folders; empty means all of the database.
  std::vector<std::string> Paths;
  /// From -p: a compile_commands.json or its folder.
  std::string Database;
  /// nvcc or Clang flags, from the configuration and after "--".
  std::vector<std::string> Flags;
  /// Globs of paths to leave out.
  std::vector<std::string> Excludes;
  std::string CudaPath;
  bool Verbose = false;
};

/// One file, and how Clang can read it as nvcc does.
struct Unit {
  /// Absolute.
  std::string File;
  std::string Directory;
  std::vector<std::string> ClangFlags;
};

/// In a repeatable order. An error's text gives the cause and the remedy.
llvm::Expected<std::vector<Unit>> findUnits(const Inputs &Asked);

/// Writes a database that stock clang-tidy and clangd accept.
llvm::Error exportCompileCommands(llvm::ArrayRef<Unit> Units,
                                  llvm::StringRef Folder);

} // namespace cudalint

#endif
