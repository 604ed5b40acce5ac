#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONCALLERS_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONCALLERS_H

#include "driver/commands/SourceTree.h"

namespace cudalint {

/// The flag that tells the rules what a project's Python may do for its
/// extension, as ir::PythonCallers. Empty if it may select the device.
llvm::StringRef pythonCallersFlag(SourceTree &Tree);

} // namespace cudalint

#endif
