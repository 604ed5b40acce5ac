#ifndef CUDA_LINT_DRIVER_COMMANDS_EXPORT_H
#define CUDA_LINT_DRIVER_COMMANDS_EXPORT_H

#include "driver/commands/Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudalint {

/// One way in which a run reads a file, as flags for stock Clang.
struct SettledEntry {
  /// The file's own unit or, for a fragment, one that includes it.
  const Unit *Parsed = nullptr;
  std::vector<std::string> Host;
  /// One for each of the unit's DeviceFlags.
  std::vector<std::vector<std::string>> Devices;
};

struct SettledFile {
  std::string Path;
  std::vector<SettledEntry> Entries;
  /// Why a run does not analyse all of it, and whether that fails the gate.
  std::string Cause;
  bool Fails = false;
};

/// Writes a database that stock clang-tidy and clangd accept: each side of the
/// files, and the other files of the database that they came from. Settle is
/// slow, so it is called only if nothing is refused.
llvm::Error
exportCompileCommands(llvm::function_ref<std::vector<SettledFile>()> Settle,
                      const Inputs &Asked, llvm::StringRef Folder);

} // namespace cudalint

#endif
