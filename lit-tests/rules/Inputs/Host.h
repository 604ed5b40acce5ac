// What the tests of the host rules share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status_ = (call);                                              \
    if (status_ != cudaSuccess) {                                              \
      fprintf(stderr, "%s\n", cudaGetErrorString(status_));                    \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

// Defined in another file, so nothing is known of what they do.
void checkElsewhere(cudaError_t status);
void touchElsewhere(void *anything);
void runElsewhere();
bool askElsewhere();

template <class T> T *deviceArray(size_t count) {
  T *memory = nullptr;
  CHECK(cudaMalloc(&memory, count * sizeof(T)));
  return memory;
}

template <class T> T *pinnedArray(size_t count) {
  T *memory = nullptr;
  CHECK(cudaMallocHost(&memory, count * sizeof(T)));
  return memory;
}

template <class T> T *managedArray(size_t count) {
  T *memory = nullptr;
  CHECK(cudaMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

inline cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t newEvent() {
  cudaEvent_t event;
  CHECK(cudaEventCreate(&event));
  return event;
}

static __global__ void produce(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = i;
}

static __global__ void consume(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 2 * in[i];
}
