#ifndef CUDA_LINT_DRIVER_COMMANDS_INLINESOURCES_H
#define CUDA_LINT_DRIVER_COMMANDS_INLINESOURCES_H

#include "driver/commands/BuildHints.h"

namespace cudalint {

/// A file that PyTorch's load_inline would write and compile.
struct InlineSource {
  bool IsCuda = true;
  /// The Python file with all but this source blanked out, so that each
  /// location and fix holds for the file itself.
  std::string Text;
  /// Why there is no text.
  enum { Plain, FromFile, Computed, OutOfOrder, NotFollowed } Form = Plain;
  /// Of the call.
  size_t Line = 1;
  std::vector<std::string> ImplicitHeaders;
  BuildHints Hints;
};

/// Those of the calls that have CUDA. Text is that of the Python file at Path.
std::vector<InlineSource> inlineSources(llvm::StringRef Text,
                                        llvm::StringRef Path);

} // namespace cudalint

#endif
