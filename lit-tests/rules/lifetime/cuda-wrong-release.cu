// RUN: %check-rule cuda-wrong-release %s
#include "../Inputs/Host.h"
#include <cuda.h>
#include <memory>

void pinnedWithFree() {
  float *p;
  cudaMallocHost(&p, 256); // note
  free(p);                 // finds // fixed: cudaFreeHost(p)
  // says: 'p' comes from cudaMallocHost, but is released with free
  // remedy: release it with cudaFreeHost
}

void pinnedWithCudaFree() {
  float *p = pinnedArray<float>(64);
  cudaFree(p); // finds // fixed: cudaFreeHost(p)
  // says: 'p' comes from cudaMallocHost, but is released with cudaFree
  // remedy: release it with cudaFreeHost
}

void deviceWithFree() {
  float *d = deviceArray<float>(64);
  free(d); // finds // fixed: cudaFree(d)
}

void heapWithCudaFree() {
  void *h = malloc(256);
  CHECK(cudaFree(h)); // finds
  // says: 'h' comes from malloc, but is released with cudaFree
  // remedy: release it with free
}

void managedWithFreeHost() {
  cudaFreeHost(managedArray<int>(4)); // finds
}

void stackWithCudaFree() {
  float h[64];
  cudaFree(h); // finds
  // says: cudaFree is given 'h', which no CUDA function allocated
  // remedy: remove this call, or pass the pointer that was allocated
}

void addressOfThePointer() {
  float *d = deviceArray<float>(64);
  cudaFree(&d); // finds
}

template <class T> struct Staging {
  T *data = pinnedArray<T>(64);
  ~Staging() { delete[] data; } // finds
  // says: 'data' comes from cudaMallocHost, but is released with delete[]
  // remedy: release it with cudaFreeHost
};
void deleteInDestructor() { Staging<int> s; }

void defaultDeleter() {
  std::unique_ptr<float[]> owner(deviceArray<float>(64)); // finds
  // says: this smart pointer will delete what cudaMalloc made
  // remedy: give it a deleter that calls cudaFree
  std::shared_ptr<float> shared(pinnedArray<float>(64));  // finds
}

// Correct.

void matching(cudaStream_t s) {
  cudaFree(deviceArray<float>(1));
  cudaFree(managedArray<float>(1));
  cudaFreeHost(pinnedArray<float>(1));
  cuMemFree((CUdeviceptr)deviceArray<float>(1));
  cudaFreeAsync(deviceArray<float>(1), s);
  void *pooled;
  cudaMallocAsync(&pooled, 256, s);
  cudaStreamSynchronize(s);
  cudaFree(pooled);
}

void sameFlagChooses(bool pin) {
  void *p;
  if (pin)
    cudaMallocHost(&p, 256);
  else
    p = malloc(256);
  if (pin)
    cudaFreeHost(p);
  else
    free(p);
}

void registeredStaysHeap() {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, 0);
  cudaHostUnregister(h);
  free(h);
}

void ownDeleter() {
  std::unique_ptr<float, cudaError_t (*)(void *)> owner(deviceArray<float>(64), cudaFree);
  std::shared_ptr<float> shared(pinnedArray<float>(64), [](float *p) { cudaFreeHost(p); });
}
