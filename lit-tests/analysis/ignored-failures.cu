// RUN: %check-rule cuda-use-after-free %s
#include "../rules/Inputs/Host.h"

bool upload(float *&data, const float *from) {
  cudaMalloc(&data, 256);
  if (cudaMemcpy(data, from, 256, cudaMemcpyHostToDevice) != cudaSuccess) {
    cudaFree(data);
    return false;
  }
  return true;
}

// The fault is the ignored result, and not each use that follows.
void ignoresTheResult(const float *from) {
  float *data;
  upload(data, from);
  produce<<<1, 64>>>(data, 64);
  cudaFree(data);
}

void goesOnAfterItsOwnRelease(const float *from) {
  float *data = deviceArray<float>(64);
  if (cudaMemcpy(data, from, 256, cudaMemcpyHostToDevice) != cudaSuccess)
    cudaFree(data);
  produce<<<1, 64>>>(data, 64); // finds
}
