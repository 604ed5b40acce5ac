// RUN: %check-rule cuda-read-before-sync %s
#include "../rules/Inputs/Host.h"
#include <functional>

float mayWait(const std::function<void()> &between) {
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  between();
  return *m;
}

float managedCopy(const float *seed, cudaStream_t s) {
  float *m = managedArray<float>(64);
  cudaMemcpyAsync(m, deviceArray<float>(64), 256, cudaMemcpyDefault, s);
  return *m; // finds
}
