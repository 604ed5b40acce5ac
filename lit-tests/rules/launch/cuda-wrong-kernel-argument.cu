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
  cudaLaunchKernel((void *)scale, 1, 64, narrow); // finds
  // says: the entry for parameter 'count' of 'scale' points to 'int', but the parameter is 'long'
  // remedy: put the address of a variable of type 'long' in entry 1
  cudaLaunchKernel((void *)scale, 1, 64, wide);   // finds
  // says: the entry for parameter 'gain' of 'scale' points to 'double', but the parameter is 'float'
  // remedy: put the address of a variable of type 'float' in entry 2
  cudaLaunchKernel((void *)scale, 1, 64, mixed);  // finds
  // says: the entry for parameter 'gain' of 'scale' points to 'int', but the parameter is 'float'
  // remedy: put the address of a variable of type 'float' in entry 2
  cudaLaunchKernel((void *)scale, 1, 64, direct); // finds
  // says: the entry for parameter 'data' of 'scale' is a device pointer, not the address of one
  // remedy: put the address of a variable of type 'float *' in entry 0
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
