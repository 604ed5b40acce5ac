#ifndef CUDA_LINT_DRIVER_GATE_LINEMAP_H
#define CUDA_LINT_DRIVER_GATE_LINEMAP_H

#include "llvm/ADT/StringRef.h"
#include <tuple>
#include <vector>

namespace cudalint {

/// How the lines of one file have changed. The default is no change.
class LineMap {
public:
  /// From the hunks of a unified diff with no context.
  static LineMap ofPatch(llvm::StringRef Patch);
  static LineMap ofNewFile();

  /// A deletion touches only the ranges that span it.
  bool touches(unsigned First, unsigned Last) const;

  /// Where a line that was not touched used to be.
  unsigned oldLine(unsigned Line) const;

private:
  struct Hunk {
    /// Today's lines from Begin up to End stand where the old ones up to OldEnd
    /// stood.
    int64_t Begin, End, OldEnd;

    friend auto fields(Hunk &H) { return std::tie(H.Begin, H.End, H.OldEnd); }
  };
  const Hunk *firstEndingAfter(unsigned Line) const;

  std::vector<Hunk> Hunks;

  friend auto fields(LineMap &L) { return std::tie(L.Hunks); }
};

} // namespace cudalint

#endif
