#include "../Proof.h"
#include <cub/block/block_reduce.cuh>

__global__ void sums(const int *In, int *Out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage Storage;
  const int Sum = Reduce(Storage).Sum(In[threadIdx.x]);
  __syncthreads();
  const int Count = Reduce(Storage).Sum(1);
  if (threadIdx.x == 0)
    Out[0] = Sum + Count;
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 256 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 256 * sizeof(int)));
  for (int I = 0; I < 256; ++I)
    In[I] = I;
  sums<<<1, 256>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 32896);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
