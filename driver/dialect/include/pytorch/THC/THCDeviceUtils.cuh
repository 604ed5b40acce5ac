// PyTorch's wheels have this header, and conda's packages lack it.
#if __has_include_next(<THC/THCDeviceUtils.cuh>)
#include_next <THC/THCDeviceUtils.cuh>
#else
#include <ATen/cuda/DeviceUtils.cuh>
#endif
