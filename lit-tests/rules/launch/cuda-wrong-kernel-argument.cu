// RUN: %check-rule cuda-wrong-kernel-argument %s
#include "../Inputs/Host.h"
#include <cuda.h>

__global__ void scale(float *data, long count, float gain) {}

void runtime(long count) {
  float *d = deviceArray<float>(64), gain = 2;
  int few = 64;
  double precise = 2;
  void *right[] = {&d, &count, &gain}, *narrow[] = {&d, &few, &gain}, *wide[] = {&d, &count, &precise};
  void *mixed[] = {&d, &count, &few}, *direct[] = {d, &count, &gain};
  cudaLaunchKernel((void *)scale, 1, 64, right);
  cudaLaunchKernel((void *)scale, 1, 64, narrow); // finds: parameter 'count' of 'scale' points to 4 bytes, and the parameter has 8
  cudaLaunchKernel((void *)scale, 1, 64, wide);   // finds: points to 8 bytes
  cudaLaunchKernel((void *)scale, 1, 64, mixed);  // finds: points to no floating-point number
  cudaLaunchKernel((void *)scale, 1, 64, direct); // finds: is a device pointer, not the address of one
}

struct Function {
  CUfunction handle;
  explicit Function(const void *kernel) { cudaGetFuncBySymbol(&handle, kernel); }
  template <class... Ts> void operator()(Ts... values) {
    void *slots[] = {&values...};
    cuLaunchKernel(handle, 1, 1, 1, 64, 1, 1, 0, nullptr, slots, nullptr); // finds
  }
};
void driver(CUdeviceptr d) { Function((void *)scale)(d, 64, 2.0f); }

#define RUN(kernel, slots) cudaLaunchKernel((void *)kernel, 1, 64, slots)
void harmless(CUdeviceptr d, size_t count) {
  void *wider[] = {&d, &count};
  RUN(produce, wider);
  int halves[2] = {64, 0};
  float gain = 2;
  void *packed[] = {&d, halves, &gain};
  RUN(scale, packed);
}
