// RUN: %check-rule cuda-uninitialised-accumulator %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

template <class T> __global__ void sum(const T *in, T *total) { atomicAdd(total, in[threadIdx.x]); } // note: the old value counts here
__global__ void add(const float *in, float *out) { out[threadIdx.x] += in[threadIdx.x]; }
__global__ void clearsFirst(float *total) {
  if (threadIdx.x == 0)
    *total = 0;
  __syncthreads();
  atomicAdd(total, 1);
}
#define FETCH(d) cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost)

void atomic(const float *in, float *h) {
  float *total = deviceArray<float>(1);
  sum<<<1, 64>>>(in, total); // finds
  // says: kernel 'sum' accumulates into 'total', which nothing has set
  // remedy: an allocation is not cleared: set 'total' first, as with cudaMemset
  FETCH(total);              // note: the result is fetched here
}

struct Gradient {
  float *cells = deviceArray<float>(64);
  void clear() { cudaMemsetAsync(cells, 0, 256); }
};
void plain(const float *in, float *h, bool fresh) {
  Gradient a, b, c;
  b.clear();
  if (fresh)
    c.clear();
  add<<<1, 64>>>(in, a.cells); // finds
  add<<<1, 64>>>(in, b.cells);
  add<<<1, 64>>>(in, c.cells);
  FETCH(a.cells), FETCH(b.cells), FETCH(c.cells);
}

void beta(const float *in, float *h) {
  float *a = deviceArray<float>(64), *b = deviceArray<float>(64), one = 1, zero = 0;
  cublasHandle_t blas = newBlas();
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, in, 8, in, 8, &one, a, 8); // finds
  // says: cublasSgemm accumulates into 'a', which nothing has set
  // remedy: an allocation is not cleared: set 'a' first, as with cudaMemset
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, in, 8, in, 8, &zero, b, 8);
  FETCH(a), FETCH(b);
}

void setInOtherWays(const float *in, float *h) {
  float *a = deviceArray<float>(1), *b = deviceArray<float>(1), *c = deviceArray<float>(1);
  clearsFirst<<<1, 64>>>(a);
  FETCH(a);
  sum<<<1, 64>>>(in, b); // warms up
  cudaMemset(b, 0, 4);
  sum<<<1, 64>>>(in, b);
  FETCH(b);
  touchElsewhere(c);
  sum<<<1, 64>>>(in, c);
  FETCH(c);
}

void benchmark(const float *in) { sum<<<1, 64>>>(in, deviceArray<float>(1)); }
