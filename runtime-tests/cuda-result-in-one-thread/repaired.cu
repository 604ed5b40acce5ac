#include "../Proof.h"
#include <cub/block/block_reduce.cuh>

__global__ void count(const int *In, int *Out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage Storage;
  const int Sum = Reduce(Storage).Sum(In[threadIdx.x]);
  __shared__ int Total;
  if (threadIdx.x == 0)
    Total = Sum;
  __syncthreads();
  Out[threadIdx.x] = Total;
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
  EXPECT_EQ(Out[255], 256);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
