// PyTorch's wheels have this header, and conda's packages lack it.
#include <ATen/cuda/DeviceUtils.cuh>
