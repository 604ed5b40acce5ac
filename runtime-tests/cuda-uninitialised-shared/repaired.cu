#include "../Proof.h"

constexpr int Count = 1;

__global__ void count(int *Data) {
  __shared__ int Total;
  if (threadIdx.x == 0)
    Total = 0;
  __syncthreads();
  atomicAdd(&Total, 1);
  __syncthreads();
  if (threadIdx.x == 0)
    atomicMax(Data, Total);
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  count<<<10000, 64>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 64);
  CHECK(cudaFree(Data));
}
