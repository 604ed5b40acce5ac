// RUN: %check-rule cuda-wrong-byte-count %s -arch=sm_90
#include "Inputs/ptx.cuh"
#include <cuda/ptx>

struct Stage {
  alignas(16) int A[64], B[64];
  uint64_t Full;
  __device__ void fetch(const int *In, int Announced) {
    if (threadIdx.x == 0) {
      INIT(&Full, 1);
      EXPECT(&Full, Announced); // note: the bytes are announced here
      BULK(A, In, sizeof A, &Full);
      BULK(B, In + 64, sizeof B, &Full);
    }
    __syncthreads();
  }
};
__global__ void oneOfTwo(const int *In) {
  __shared__ Stage Own;
  Own.fetch(In, sizeof Own.A);
  WAIT(&Own.Full, 0); // finds
  // says: 'Own' expects 256 bytes, but its copies bring 512, so the wait ends too early or never
  // remedy: expect 512 bytes, the sum of all copies of the phase
}
__global__ void wholeStruct(const int *In) {
  __shared__ Stage Own;
  Own.fetch(In, sizeof Own);
  while (!cuda::ptx::mbarrier_try_wait_parity(&Own.Full, 0)) // finds
  // says: 'Own' expects 528 bytes, but its copies bring 512, so the wait never ends
  // remedy: expect 512 bytes, the sum of all copies of the phase
    ;
}
__global__ void both(const int *In) {
  __shared__ Stage Own;
  Own.fetch(In, sizeof Own.A + sizeof Own.B);
  WAIT(&Own.Full, 0);
}
__global__ void byTwoWarps(const int *In, int Bytes) {
  __shared__ Stage Own;
  if (threadIdx.x == 0)
    INIT(&Own.Full, 2);
  __syncthreads();
  if (threadIdx.x % 32 == 0) {
    BULK(Own.A + threadIdx.x, In, Bytes, &Own.Full);
    EXPECT(&Own.Full, Bytes);
  }
  WAIT(&Own.Full, 0);
}
__global__ void byTensorMap(const void *Map) {
  __shared__ Stage Own;
  if (threadIdx.x == 0) {
    INIT(&Own.Full, 1);
    EXPECT(&Own.Full, 192);
    PTX("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0, 0}], [%2];",
        "r"(address(Own.A)), "l"(Map), "r"(address(&Own.Full)));
  }
  __syncthreads();
  WAIT(&Own.Full, 0);
}

void launches(const int *In, int Bytes) {
  oneOfTwo<<<1, 64>>>(In);
  wholeStruct<<<1, 64>>>(In);
  both<<<1, 64>>>(In);
  byTwoWarps<<<1, 64>>>(In, Bytes);
  byTensorMap<<<1, 64>>>(In);
}
