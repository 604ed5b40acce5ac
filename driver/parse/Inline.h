#ifndef CUDA_LINT_DRIVER_PARSE_INLINE_H
#define CUDA_LINT_DRIVER_PARSE_INLINE_H

#include "driver/parse/Parse.h"

namespace cudalint {

/// For a unit with an InlineSource: the text for Clang, from the Python file as
/// Options.Disk has it now; and why there is none, if so.
struct InlineText {
  std::string Text;
  std::optional<ParseOutcome> Failure;
};
InlineText readInline(const Unit &Source, const ParseOptions &Options);

} // namespace cudalint

#endif
