#ifndef CUDA_LINT_DRIVER_COMMANDS_STANDARDHEADERS_H
#define CUDA_LINT_DRIVER_COMMANDS_STANDARDHEADERS_H

#include "llvm/Support/Error.h"

namespace cudalint {

struct CompileSettings;

/// Says what to install if there is no C++ library, which every CUDA file
/// includes and no package of cuda-lint holds.
llvm::Error requireStandardHeaders(const CompileSettings &Command);

} // namespace cudalint

#endif
