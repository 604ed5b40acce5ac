#ifndef CUDA_LINT_DRIVER_GATE_KNOWNFAULTS_H
#define CUDA_LINT_DRIVER_GATE_KNOWNFAULTS_H

#include "driver/gate/Baseline.h"

namespace cudalint {

/// A baseline, with what the checkout shows of its entries.
struct KnownFaults {
  /// Sorted, as are the lists below.
  Baseline Entries;
  /// What their paths start from.
  std::string Root;
  /// The files that have been deleted or renamed.
  std::vector<std::string> GoneFiles;
  /// The entries whose statement is no longer in its file.
  Baseline Rewritten;
  /// Those whose statement is there, and like its cause is under no #if.
  Baseline Unconditional;
  /// Without one, GoneFiles holds the files that the run did not read.
  bool HasCheckout = true;

  /// RunRoot is the root of today's run. The baseline's own may lie above it.
  static KnownFaults inspect(Baseline Entries, llvm::StringRef RunRoot);

  bool isGone(llvm::StringRef File) const;
};

inline auto fields(KnownFaults &K) {
  return std::tie(K.Entries, K.Root, K.GoneFiles, K.Rewritten, K.Unconditional,
                  K.HasCheckout);
}

} // namespace cudalint

#endif
