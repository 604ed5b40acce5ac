#include "../Proof.h"

constexpr int Count = 40, Threads = 64;

__global__ void lookUp(int *Data, int N) {
  __shared__ int Table[Threads];
  Table[threadIdx.x] = 0;
  if (threadIdx.x >= N)
    return;
  Table[threadIdx.x] = 7;
  __syncthreads();
  Data[threadIdx.x] = Table[Threads - 1 - threadIdx.x];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  lookUp<<<1, Threads>>>(Data, Count);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 7);
  CHECK(cudaFree(Data));
}
