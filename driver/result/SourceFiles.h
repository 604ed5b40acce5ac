#ifndef CUDA_LINT_DRIVER_RESULT_SOURCEFILES_H
#define CUDA_LINT_DRIVER_RESULT_SOURCEFILES_H

#include <map>
#include <string>

namespace cudalint {

/// The text of the user's files: from the disk, or as shards carried it.
struct SourceFiles {
  /// By path.
  std::map<std::string, std::string> Texts;
  bool HasCheckout = true;

  /// Empty if it cannot be read.
  const std::string &text(const std::string &Path);
};

} // namespace cudalint

#endif
