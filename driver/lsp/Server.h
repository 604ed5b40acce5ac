#ifndef CUDA_LINT_DRIVER_LSP_SERVER_H
#define CUDA_LINT_DRIVER_LSP_SERVER_H

#include "driver/gate/Verdict.h"

namespace cudalint::editor {

/// Speaks the Language Server Protocol over standard input and output, until
/// the client says to exit or goes away.
ExitStatus serve(const Options &Given);

} // namespace cudalint::editor

#endif
