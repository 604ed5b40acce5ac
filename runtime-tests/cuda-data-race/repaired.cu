#include "../Proof.h"

constexpr int Count = 1;

__global__ void count(int *Data) { atomicAdd(Data, 1); }

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  count<<<4, 256>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 1024);
  CHECK(cudaFree(Data));
}
