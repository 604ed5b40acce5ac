// RUN: cuda-lint %s
#include "../rules/Inputs/Host.h"

void onlyWhereSupported(float *managed) {
  int supported = 0;
  cudaDeviceGetAttribute(&supported, cudaDevAttrPageableMemoryAccess, 0);
  float values[64];
  if (supported)
    produce<<<1, 64>>>(values, 64);
  cudaDeviceSynchronize();
}
