#ifndef CUDA_LINT_DRIVER_COMMANDS_TORCHFLAGS_H
#define CUDA_LINT_DRIVER_COMMANDS_TORCHFLAGS_H

#include "driver/commands/Includes.h"

namespace cudalint {

/// With these, torch.utils.cpp_extension turns off the operators of __half.
inline constexpr llvm::StringLiteral TorchHalfMacros[] = {
    "__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
    "__CUDA_NO_BFLOAT16_CONVERSIONS__", "__CUDA_NO_HALF2_OPERATORS__"};

/// For a file with no command: adds what torch.utils.cpp_extension does, and
/// the options of its setup.py. Flags that are in Settings already prevail.
void addExtensionFlags(const BuildHints &Hints, bool IsCuda,
                       CompileSettings &Settings, Unit &Source);

/// For any file that includes PyTorch's headers: lets it share them,
/// precompiled, with the project's other files.
void shareTorchHeaders(const Reach &Seen, CompileSettings &Settings,
                       Unit &Source);

} // namespace cudalint

#endif
