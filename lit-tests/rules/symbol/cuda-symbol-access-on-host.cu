// RUN: %check-rule cuda-symbol-access-on-host %s
#include "../Inputs/Host.h"

__device__ int hits;
__device__ float sums[8];
__constant__ float gain;
struct Limits { int low, high; };
__constant__ Limits limits;
__device__ float *pool;
__managed__ int progress;
__constant__ const int Radius = 3;
__device__ constexpr int Lanes = 32;

__global__ void count() { atomicAdd(&hits, 1); }

int read() {
  count<<<1, 32>>>();
  cudaDeviceSynchronize();
  return hits; // finds
  // says: host code reads its own copy of 'hits', not the variable on the device
  // remedy: fetch 'hits' with cudaMemcpyFromSymbol
}

void write() {
  hits = 0;        // finds
  // says: host code writes its own copy of 'hits', not the variable on the device
  // remedy: set 'hits' with cudaMemcpyToSymbol
  sums[3] = 0;     // finds
  limits.high = 9; // finds
}

void print() {
  printf("%f\n", sums[0]); // finds
}

void byLibrary(const float *from) {
  memcpy(sums, from, sizeof sums); // finds
}

static void zero(float *values, int n) {
  for (int i = 0; i < n; ++i)
    values[i] = 0; // finds
}
void throughHelper() { zero(sums, 8); }

void allocatedInPlace() {
  cudaMalloc(&pool, 1024); // finds
}

// Correct.

int copied() {
  int n;
  cudaMemcpyFromSymbol(&n, hits, sizeof hits);
  return n;
}

size_t unevaluated() {
  decltype(limits) local{};
  return sizeof sums / sizeof sums[0] + local.low;
}

void managed() { progress = 0; }

int compileTimeConstants() { return Radius + Lanes; }

__host__ __device__ float currentGain() {
#ifdef __CUDA_ARCH__
  return gain;
#else
  return 1;
#endif
}
float callsHostHalf() { return currentGain(); }

__device__ float deviceCode() { return gain * sums[0]; }
