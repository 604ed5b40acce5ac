#ifndef CUDA_LINT_DRIVER_CACHE_DEPENDENCIES_H
#define CUDA_LINT_DRIVER_CACHE_DEPENDENCIES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>

namespace cudalint {

/// A file that was read, or one that was looked for in vain.
struct Dependency {
  std::string Path;
  /// Of the content. Empty if there was no such file.
  std::string Hash;
  /// While the file's metadata still gives this, it need not be read again.
  std::string Stamp;
  /// For a file that results may name: its path with no link or "..".
  std::string RealPath;
};

inline auto fields(Dependency &D) {
  return std::tie(D.Path, D.Hash, D.Stamp, D.RealPath);
}

/// For a file that was just written with this content.
Dependency dependencyOn(llvm::StringRef Path, llvm::StringRef Content);

bool isUnchanged(const Dependency &Known);

/// The disk, noting all that is asked of it.
class WatchedDisk : public llvm::vfs::ProxyFileSystem {
public:
  WatchedDisk();

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// What went into a precompiled header that is being used.
  void inherit(llvm::ArrayRef<Dependency> Others);

  /// Empty if a file has changed since it was first asked for, or is a pipe or
  /// a device, which cannot be read again.
  std::optional<std::vector<Dependency>> dependencies() const;

private:
  void note(const llvm::Twine &Path, bool AsFile);

  llvm::StringMap<std::string> Stamps;
  llvm::StringMap<Dependency> Inherited;
};

} // namespace cudalint

#endif
