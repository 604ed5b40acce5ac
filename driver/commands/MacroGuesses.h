#ifndef CUDA_LINT_DRIVER_COMMANDS_MACROGUESSES_H
#define CUDA_LINT_DRIVER_COMMANDS_MACROGUESSES_H

#include "driver/commands/Flags.h"
#include "driver/commands/Includes.h"

namespace cudalint {

/// Chooses the macros of a file that no database lists. Those that system
/// headers must see go into Settings, and the rest into Source. HasFlags says
/// that Settings are those of a like file's entry.
void guessMacros(const BuildHints &Hints, const Reach &Seen,
                 const Dialect &Needs, bool HasFlags, CompileSettings &Settings,
                 Unit &Source);

} // namespace cudalint

#endif
