#ifndef CUDA_LINT_DRIVER_GATE_CHANGES_H
#define CUDA_LINT_DRIVER_GATE_CHANGES_H

#include "driver/result/FileResult.h"

namespace cudalint {

/// The lines of a git work tree that differ from an earlier commit.
class Changes {
public:
  /// Since the merge base of Ref and HEAD, in the repository around Folder.
  static llvm::Expected<Changes> since(llvm::StringRef Ref,
                                       llvm::StringRef Folder);

  /// Through its statement, a note or a macro.
  bool touch(const Record &Found) const;

private:
  void readPatch(llvm::StringRef Patch, llvm::StringRef Top);
  bool overlap(const std::string &File, unsigned First, unsigned Last) const;

  /// The first and the last line of each change. A deletion has them the
  /// other way round, and so overlaps only what spans it.
  std::map<std::string, std::vector<std::pair<unsigned, unsigned>>> Ranges;
};

} // namespace cudalint

#endif
