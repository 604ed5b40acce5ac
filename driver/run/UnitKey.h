#ifndef CUDA_LINT_DRIVER_RUN_UNITKEY_H
#define CUDA_LINT_DRIVER_RUN_UNITKEY_H

#include "driver/commands/Unit.h"

namespace cudalint {

/// Keeps the paths in a project relative to its root, so that what the cache
/// holds serves any checkout.
struct PortablePaths {
  std::string Root;

  std::string withoutRoot(llvm::StringRef Path) const;
  std::string withRoot(llvm::StringRef Path) const;

  auto shortener() const {
    return [this](std::string &Path) { Path = withoutRoot(Path); };
  }
  auto restorer() const {
    return [this](std::string &Path) { Path = withRoot(Path); };
  }
};

/// With the files that it reads, all that decides how a unit parses.
std::string describe(const Unit &Source, const PortablePaths &Paths);

} // namespace cudalint

#endif
