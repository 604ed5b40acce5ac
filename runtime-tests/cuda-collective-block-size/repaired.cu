#include "../Proof.h"
#include <cub/block/block_reduce.cuh>

__global__ void count(const int *In, int *Out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage Storage;
  const int Sum = Reduce(Storage).Sum(In[threadIdx.x]);
  if (threadIdx.x == 0)
    Out[0] = Sum;
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 256 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 256 * sizeof(int)));
  for (int I = 0; I < 256; ++I)
    In[I] = 1;
  count<<<1, 256>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 256);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
