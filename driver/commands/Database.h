#ifndef CUDA_LINT_DRIVER_COMMANDS_DATABASE_H
#define CUDA_LINT_DRIVER_COMMANDS_DATABASE_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

struct DatabaseEntry {
  /// Absolute. File is a sourcePath().
  std::string File, Directory;
  std::vector<std::string> Command;
};

/// Path is a compile_commands.json or its folder.
std::string databaseFile(llvm::StringRef Path);
llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

/// The database in Folder, or in its build/, or likewise in a folder above it
/// up to Root. Empty if there is none.
std::string findDatabase(llvm::StringRef Folder, llvm::StringRef Root);

/// Whether cuda-lint wrote the database.
bool isExported(llvm::StringRef Path);

} // namespace cudalint

#endif
