#ifndef CUDA_LINT_DRIVER_LSP_WATCHER_H
#define CUDA_LINT_DRIVER_LSP_WATCHER_H

#include "llvm/Support/Chrono.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cudalint::editor {

/// Notices that files are written, made or removed. It asks the disk, since not
/// every client watches files, and none those outside the project.
class Watcher {
public:
  /// From now on watches these, which were read no earlier than Since.
  void watch(const std::set<std::string> &Files, llvm::sys::TimePoint<> Since);

  /// Those that have changed since they were read, or since the last call.
  std::vector<std::string> changes();

private:
  /// The time of the last write, the size and the inode.
  using Stamp = std::tuple<llvm::sys::TimePoint<>, uint64_t, uint64_t>;
  static Stamp stampOf(const std::string &File);

  std::map<std::string, Stamp> Stamps;
};

} // namespace cudalint::editor

#endif
