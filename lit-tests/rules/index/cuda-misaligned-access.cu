// RUN: %check-rule cuda-misaligned-access %s

#include <cstdint>

__global__ void copy(const float *In, float4 *Out) {
  Out[threadIdx.x] = reinterpret_cast<const float4 *>(In)[threadIdx.x]; // finds
  // says: this access must be aligned to 16 bytes, but in thread 0 it is off by 4
  // remedy: pad the offset to a multiple of 16 bytes, or use a narrower type
}
__global__ void everyElement(const float *In, float4 *Out) {
  Out[threadIdx.x] = *reinterpret_cast<const float4 *>(In + threadIdx.x); // finds
  // says: 'In + threadIdx.x' must be aligned to 16 bytes, but in thread 1 it is off by 4
  // remedy: pad the offset to a multiple of 16 bytes, or use a narrower type
}
__global__ void carved() {
  extern __shared__ float Floats[];
  double *Doubles = reinterpret_cast<double *>(Floats + 33);
  Doubles[threadIdx.x] = 0; // finds: aligned to 8 bytes
}
__global__ void correct(const float *In, float4 *Out, int Offset) {
  if (reinterpret_cast<uintptr_t>(In) % 16 == 0)
    Out[0] = *reinterpret_cast<const float4 *>(In);
  Out[1] = *reinterpret_cast<const float4 *>(In + 3 + 4 * threadIdx.x);
  Out[2] = *reinterpret_cast<const float4 *>(In + Offset);
  if (threadIdx.x % 4 == 3)
    Out[3] = *reinterpret_cast<const float4 *>(In + threadIdx.x);
}

void launches(float4 *Out, int Unknown) {
  float *In;
  cudaMalloc(&In, 4096);
  copy<<<1, 32>>>(In + 1, Out); // note: points to element 1 of the allocation
  correct<<<1, 32>>>(In + 1, Out, Unknown);
}

__global__ void byRow(float *Rows, int Width) {
  reinterpret_cast<float4 *>(Rows + blockIdx.x * Width)[threadIdx.x] = {}; // finds: of block 1
}
void launchByRow(float *Rows) {
  cudaMalloc(&Rows, 4096);
  byRow<<<4, 8>>>(Rows, 34);
}
