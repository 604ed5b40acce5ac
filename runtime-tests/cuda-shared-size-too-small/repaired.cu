#include "../Proof.h"

constexpr int Count = 1024;

__global__ void reverse(int *Data) {
  extern __shared__ int Staged[];
  Staged[threadIdx.x] = threadIdx.x;
  __syncthreads();
  Data[threadIdx.x] = Staged[Count - 1 - threadIdx.x];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  reverse<<<1, Count, Count * sizeof(int)>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], Count - 1);
  CHECK(cudaFree(Data));
}
