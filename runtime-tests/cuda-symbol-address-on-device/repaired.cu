#include "../Proof.h"

__device__ int Table[4];

__global__ void fill(int *Data) { Data[threadIdx.x] = 7; }

int main() {
  int *Address;
  CHECK(cudaGetSymbolAddress((void **)&Address, Table));
  fill<<<1, 4>>>(Address);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int Back[4] = {};
  CHECK(cudaMemcpyFromSymbol(Back, Table, sizeof(Back)));
  EXPECT_EQ(Back[3], 7);
}
