// clang-format off
// RUN: %check-rule cuda-index-past-buffer,cuda-index-past-array,cuda-index-overflow,cuda-shared-size-too-small %s
// clang-format on
#include "../rules/Inputs/Host.h"

__global__ void clampsInFloat(int n, float *out) {
  __shared__ float tile[64];
  const int rows = fminf(n - int(blockIdx.x) * 64, 64);
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < rows)
    for (int i = threadIdx.x + 1; i < rows; ++i)
      out[blockIdx.x * 64 + threadIdx.x] += tile[i];
}
void inFloat(int n) {
  clampsInFloat<<<(n + 63) / 64, 64>>>(n, deviceArray<float>(n));
}

__global__ void unguarded(float *out) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void callerGivesTheGrid(int n, dim3 grid, dim3 block) {
  unguarded<<<grid, block>>>(deviceArray<float>(n));
}

__global__ void movesBack(float *out, unsigned width, unsigned height) {
  const int x = blockIdx.x * 256 + threadIdx.x + -int(height - 1);
  if (0 <= x && x < int(width))
    out[x + blockIdx.y * width] = 0;
}
void back(float *out) { movesBack<<<dim3(9, 4), 256>>>(out, 2000, 30); }

__global__ void sums(float *out) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = out[threadIdx.x];
}
unsigned halfPowerOfTwo(unsigned n);
void overBlockSizes(float *data, unsigned n) {
  const unsigned threads = n > 512 ? 256 : halfPowerOfTwo(n);
  if (threads == 512)
    sums<<<1, threads, 256 * sizeof(float)>>>(data);
}

__global__ void clampsTooLate(int n, float *out) {
  const int rows = n < 64 ? n + 1 : 64;
  if (threadIdx.x < rows)
    out[threadIdx.x] = 0; // finds
}
void inIntegers() { clampsTooLate<<<1, 64>>>(10, deviceArray<float>(10)); }

__global__ void butterfly(float *data, int n) {
  extern __shared__ float pairs[];
  for (int half = 1; half < n; half *= 2) {
    const int at = threadIdx.x / half * 2 * half + threadIdx.x % half;
    pairs[at + half] = data[at];
    __syncthreads();
  }
}
void forPowersOfTwo(float *data, int n) {
  butterfly<<<1, n / 2, n * sizeof(float)>>>(data, n);
}

__global__ void fillsRows(float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    out[i] = 0;
}
void keptInStep(int capacity, int n) {
  fillsRows<<<1, 64>>>(deviceArray<float>(capacity), n);
}

__global__ void stages(float *out, int taps) {
  extern __shared__ float window[];
  window[threadIdx.x + taps] = 1;
  out[threadIdx.x] = window[threadIdx.x + taps];
}
void callerGivesTheBytes(float *out, const int &bytes, int taps) {
  stages<<<1, 256, bytes>>>(out, taps);
}

__global__ void countsItsWarps(float *out, int n) {
  __shared__ float sums[8];
  const int start = blockIdx.x * 256;
  const int warps = blockIdx.x == gridDim.x - 1 ? (n - start + 31) >> 5 : 8;
  sums[threadIdx.x / 32] = 1;
  __syncthreads();
  if (threadIdx.x < warps)
    out[start + threadIdx.x] = sums[threadIdx.x];
}
__global__ void subtractsItsStart(float *out, int n) {
  __shared__ float sums[8];
  const int start = blockIdx.x * 256;
  sums[threadIdx.x / 32] = 1;
  __syncthreads();
  if (int(threadIdx.x) < n - start)
    out[start + threadIdx.x] = sums[threadIdx.x]; // finds
}
int countElsewhere();
void perWarp(float *out) {
  const int n = countElsewhere();
  countsItsWarps<<<(n + 255) / 256, 256>>>(out, n);
  subtractsItsStart<<<(n + 255) / 256, 256>>>(out, n);
}

template <int Axes> __global__ void third(float *out) {
  float point[Axes] = {};
  out[0] = point[2];
}
template <int Axes> __global__ void fourth(float *out) {
  float point[Axes] = {};
  out[0] = point[3]; // finds
}
template <int Axes> static void byAxes(float *out) {
  if (Axes == 2)
    fourth<Axes><<<1, 1>>>(out);
  else
    third<Axes><<<1, 1>>>(out);
}
void inThePlane(float *out) { byAxes<2>(out); }
