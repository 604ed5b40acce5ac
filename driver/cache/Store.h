#ifndef CUDA_LINT_DRIVER_CACHE_STORE_H
#define CUDA_LINT_DRIVER_CACHE_STORE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// A folder of entries that any number of runs may use at once. An entry that
/// cannot be written or read back whole is simply absent.
class Store {
public:
  /// An empty Folder means the user's cache folder. Fails if it is not
  /// writable.
  static std::optional<Store> open(llvm::StringRef Folder);

  /// A name for all that Description tells apart, under this very program.
  std::string key(llvm::StringRef Description) const;

  std::optional<std::string> load(llvm::StringRef Key) const;
  /// Counts as a use, without reading the entry.
  void touch(llvm::StringRef Key) const;
  void save(llvm::StringRef Key, llvm::StringRef Text) const;

  /// Where to put a further file that lives as long as the entry.
  std::string pathOf(llvm::StringRef Key, llvm::StringRef Suffix) const;

  /// Whether an absolute path is one that pathOf gives, in any store.
  static bool holds(llvm::StringRef Path);

  /// Waits for other processes that work on the same entry.
  void exclusively(llvm::StringRef Key, llvm::function_ref<void()> Work) const;

  /// Removes the entries used longest ago, if the folder is over its limit.
  void trim() const;

private:
  Store(std::string Folder, std::string Program)
      : Folder(std::move(Folder)), Program(std::move(Program)) {}

  std::string Folder, Program;
};

} // namespace cudalint

#endif
