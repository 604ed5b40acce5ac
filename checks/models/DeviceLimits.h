#ifndef CUDA_LINT_CHECKS_MODELS_DEVICELIMITS_H
#define CUDA_LINT_CHECKS_MODELS_DEVICELIMITS_H

#include "checks/models/Hardware.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint::api {

/// A property of the device, and its range on the GPUs that CUDA 12 and 13
/// support.
struct DeviceLimit {
  /// Of cudaDeviceProp, and its index if that is an array.
  llvm::StringLiteral Field;
  unsigned Index;
  /// The value of cudaDeviceAttr and CUdevice_attribute.
  int Attribute;
  int64_t Least, Most;
};

constexpr DeviceLimit DeviceLimits[] = {
    {"maxThreadsPerBlock", 0, 1, MaxBlockSize, MaxBlockSize},
    {"maxThreadsDim", 0, 2, MaxBlock[0], MaxBlock[0]},
    {"maxThreadsDim", 1, 3, MaxBlock[1], MaxBlock[1]},
    {"maxThreadsDim", 2, 4, MaxBlock[2], MaxBlock[2]},
    {"maxGridSize", 0, 5, MaxGrid[0], MaxGrid[0]},
    {"maxGridSize", 1, 6, MaxGrid[1], MaxGrid[1]},
    {"maxGridSize", 2, 7, MaxGrid[2], MaxGrid[2]},
    {"sharedMemPerBlock", 0, 8, MaxSharedWithoutOptIn, MaxSharedWithoutOptIn},
    {"warpSize", 0, 10, WarpSize, WarpSize},
    {"multiProcessorCount", 0, 16, 2, 188},
};

} // namespace cudalint::api

#endif
