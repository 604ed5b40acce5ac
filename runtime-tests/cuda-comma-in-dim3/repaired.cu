#include "../Proof.h"

constexpr int Side = 16, Count = Side * Side;

__global__ void fill(int *Data) { Data[threadIdx.y * Side + threadIdx.x] = 7; }

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  const dim3 Block = dim3(Side, Side);
  fill<<<1, Block>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
