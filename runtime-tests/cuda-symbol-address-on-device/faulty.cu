#include "../Proof.h"

__device__ int Table[4];

__global__ void fill(int *Data) { Data[threadIdx.x] = 7; }

int main() {
  fill<<<1, 4>>>(Table);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int Back[4] = {};
  CHECK(cudaMemcpyFromSymbol(Back, Table, sizeof(Back)));
  EXPECT_EQ(Back[3], 7);
}
