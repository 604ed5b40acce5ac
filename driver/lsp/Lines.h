#ifndef CUDA_LINT_DRIVER_LSP_LINES_H
#define CUDA_LINT_DRIVER_LSP_LINES_H

#include "driver/result/FileResult.h"
#include "llvm/Support/LSP/Protocol.h"

namespace cudalint::editor {

/// Converts between a text's offsets and the protocol's positions, which count
/// UTF-16 code units. What lies past the end of a line is taken for its end.
class Lines {
public:
  /// Text must outlive it.
  explicit Lines(llvm::StringRef Text);

  llvm::lsp::Position positionOf(size_t Offset) const;
  size_t offsetOf(llvm::lsp::Position At) const;
  /// Line and Column are as in Place.
  size_t offsetOf(unsigned Line, unsigned Column) const;
  /// From 0, and without its line end.
  llvm::StringRef line(size_t Index) const;

private:
  llvm::StringRef Text;
  std::vector<size_t> Starts{0};
};

/// For a file that is not open, from the line that the place quotes.
llvm::lsp::Range rangeOfQuoted(const Place &At);

} // namespace cudalint::editor

#endif
