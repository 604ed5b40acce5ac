#include "../Proof.h"
#include <cooperative_groups.h>

constexpr int Count = 2;

__global__ void relay(int *Data) {
  if (blockIdx.x == 0)
    Data[0] = 7;
  cooperative_groups::this_grid().sync();
  if (blockIdx.x == 1)
    Data[1] = Data[0];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  relay<<<2, 1>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
