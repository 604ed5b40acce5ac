// RUN: %check-rule cuda-pointer-escapes-to-child %s -fgpu-rdc
#include "../Inputs/Host.h"
#include <cublas_v2.h>

__global__ void sharedToChild(float *out) {
  __shared__ float tile[32];         // note
  consume<<<1, 32>>>(tile, out, 32); // finds
  // says: 'tile' points to shared memory, which a child kernel cannot reach
  // remedy: keep 'tile' in global memory: from malloc or new on the device, or from cudaMalloc
}

__global__ void localToChild() {
  float sum = 0;
  produce<<<1, 1>>>(&sum, 1); // finds
  // says: '&sum' points to thread-local memory, which a child kernel cannot reach
  // remedy: keep 'sum' in global memory: from malloc or new on the device, or from cudaMalloc
}

__global__ void dynamicShared() {
  extern __shared__ char raw[];
  float *second = reinterpret_cast<float *>(raw) + 32;
  produce<<<1, 32>>>(second, 32); // finds
}

struct Span { float *data; int size; };
__global__ void clearSpan(Span s) { s.data[threadIdx.x] = 0; }
__global__ void insideStruct() {
  float local[8];
  Span s{local, 8};
  clearSpan<<<1, 8>>>(s); // finds
}

template <class T> __device__ void scale(cublasHandle_t h, const T *alpha, T *x) {
  cublasSscal(h, 32, alpha, x, 1); // finds
  // says: 'x' points to shared memory, which cublasSscal cannot reach
  // remedy: keep 'x' in global memory: from malloc or new on the device, or from cudaMalloc
}
__global__ void sharedToBlas(cublasHandle_t h, const float *alpha) {
  __shared__ float x[32];
  scale(h, alpha, x); // note
}

__global__ void sharedToCopy(float *out) {
  __shared__ float tile[32];
  cudaMemcpyAsync(out, tile, sizeof tile, cudaMemcpyDeviceToDevice); // finds
}

// Correct.

__device__ float staging[32];
__global__ void globalMemory(float *given) {
  produce<<<1, 32>>>(given + 32, 32);
  produce<<<1, 32>>>(staging, 32);
  produce<<<1, 32>>>((float *)malloc(128), 32);
  produce<<<1, 32>>>(new float[32], 32);
}

__global__ void valuesKeptInShared(float *given) {
  __shared__ float *buffer;
  __shared__ int count;
  buffer = given;
  count = 32;
  produce<<<1, 32>>>(buffer, count);
}

__device__ void clear(float *p) { p[threadIdx.x] = 0; }
__global__ void plainCalls(float *out) {
  __shared__ float tile[32];
  clear(tile);
  memcpy(out, tile, sizeof tile);
}

__global__ void redirected(float *given) {
  __shared__ float tile[32];
  float *p = tile;
  clear(p);
  p = given;
  produce<<<1, 32>>>(p, 32);
}
