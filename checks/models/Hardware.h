#ifndef CUDA_LINT_CHECKS_MODELS_HARDWARE_H
#define CUDA_LINT_CHECKS_MODELS_HARDWARE_H

#include <array>
#include <cstdint>

namespace cudalint {

using Dim = std::array<int64_t, 3>;

// The same for every compute capability since 3.0.
constexpr unsigned WarpSize = 32;
constexpr unsigned MaxBlockSize = 1024;
constexpr Dim MaxBlock{1024, 1024, 64};
constexpr Dim MaxGrid{INT32_MAX, 65535, 65535};
constexpr int64_t MaxClusterSize = 16;
constexpr int64_t MaxSharedWithoutOptIn = 48L * 1024;

/// With the opt-in, on any GPU.
constexpr int64_t MaxShared = 227L * 1024;

} // namespace cudalint

#endif
