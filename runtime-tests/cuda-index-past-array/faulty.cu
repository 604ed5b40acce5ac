#include "../Proof.h"

constexpr int Count = 1024;

__global__ void swapPairs(int *Data) {
  __shared__ int Staged[64];
  Staged[threadIdx.x] = threadIdx.x;
  __syncthreads();
  Data[threadIdx.x] = Staged[threadIdx.x ^ 1];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  swapPairs<<<1, Count>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 1);
  CHECK(cudaFree(Data));
}
