// RUN: %check-rule cuda-host-memory-in-kernel %s
#include "../Inputs/Host.h"
#include <memory>
#include <vector>

float global[64];

void eachKindOfHostMemory(float *out) {
  float local[64] = {};
  float *heap = (float *)malloc(256);  // note
  consume<<<1, 64>>>(local, out, 64);  // finds
  // says: 'local' points to pageable host memory, which kernel 'consume' cannot reach
  // remedy: pass a copy of 'local' in device memory, or allocate it with cudaMallocManaged
  produce<<<1, 32>>>(heap + 32, 32);   // finds
  // says: 'heap + 32' points to pageable host memory, which kernel 'produce' cannot reach
  // remedy: pass a copy of the data in device memory, or allocate it with cudaMallocManaged
  produce<<<1, 64>>>(global, 64);      // finds
}

void containers() {
  std::vector<float> values(64);
  produce<<<1, 64>>>(values.data(), 64); // finds
  std::unique_ptr<float[]> owned(new float[64]);
  produce<<<1, 64>>>(owned.get(), 64); // finds
}

__global__ void countInto(int &total) { atomicAdd(&total, 1); }
void referenceParameter() {
  int total = 0;
  countInto<<<1, 64>>>(total); // finds
}

struct Matrix { int size; float *cells; };
__global__ void byValue(Matrix m) { m.cells[threadIdx.x] = 0; }
__global__ void byPointer(Matrix *m) { m->cells[threadIdx.x] = 0; }
void insideStruct() {
  Matrix m{64, new float[64]};
  byValue<<<1, 64>>>(m); // finds
  // says: a pointer inside 'm' points to pageable host memory, which kernel 'byValue' cannot reach
  // remedy: pass a copy of the data in device memory, or allocate it with cudaMallocManaged
}
void insideCopiedStruct() {
  Matrix m{64, new float[64]};
  Matrix *d = deviceArray<Matrix>(1);
  cudaMemcpy(d, &m, sizeof m, cudaMemcpyHostToDevice);
  byPointer<<<1, 64>>>(d); // finds
}

template <class Kernel, class... Arguments> void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 64>>>(arguments...); // finds
}
void throughWrapper() { launch(produce, new float[64], 64); }

void throughRuntimeCall() {
  float *h = new float[64];
  int n = 64;
  void *arguments[] = {&h, &n};
  cudaLaunchKernel((void *)produce, 1, 64, arguments, 0, nullptr); // finds
}

// Correct.

void reachable() {
  consume<<<1, 64>>>(pinnedArray<float>(64), managedArray<float>(64), 64);
  countInto<<<1, 64>>>(*managedArray<int>(1));
}

void registered() {
  float *h = (float *)malloc(256);
  cudaHostRegister(h, 256, cudaHostRegisterMapped);
  produce<<<1, 64>>>(h, 64);
}

struct Mirrored { float *host, *device; };
__global__ void usesDeviceHalf(Mirrored m) { m.device[threadIdx.x] = 0; }
void hostHalfIsNotTouched() { usesDeviceHalf<<<1, 64>>>({new float[64], deviceArray<float>(64)}); }

__global__ void keepsAddress(const void *tag, const void **out) { *out = tag; }
void neverDereferenced(const void **out) { keepsAddress<<<1, 1>>>(global, out); }

void deepCopy() {
  Matrix m{64, new float[64]};
  Matrix *d = deviceArray<Matrix>(1);
  float *cells = deviceArray<float>(64);
  cudaMemcpy(d, &m, sizeof m, cudaMemcpyHostToDevice);
  cudaMemcpy(&d->cells, &cells, sizeof cells, cudaMemcpyHostToDevice);
  byPointer<<<1, 64>>>(d);
}

struct Managed {
  void *operator new(size_t bytes) { return managedArray<char>(bytes); }
  float cells[64];
};
void ownOperatorNew() { produce<<<1, 64>>>((new Managed)->cells, 64); }

template <class T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) { return managedArray<T>(n); }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void ownAllocator() {
  std::vector<float, ManagedAllocator<float>> values(64);
  produce<<<1, 64>>>(values.data(), 64);
  cudaDeviceSynchronize();
}
