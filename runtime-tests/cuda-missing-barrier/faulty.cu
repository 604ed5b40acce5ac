#include "../Proof.h"

constexpr int Count = 256;

__global__ void reverse(int *Data) {
  __shared__ int Tile[Count];
  Tile[threadIdx.x] = threadIdx.x;
  Data[threadIdx.x] = Tile[Count - 1 - threadIdx.x];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  reverse<<<1, Count>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], Count - 1);
  CHECK(cudaFree(Data));
}
