#include "../Proof.h"
#include <cuda_pipeline.h>

__global__ void sum(const int *In, int *Out) {
  __shared__ int Tile[256];
  int Sum = 0;
  for (int Round = 0; Round < 4; ++Round) {
    __pipeline_memcpy_async(&Tile[threadIdx.x], &In[Round * 256 + threadIdx.x],
                            sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    Sum += Tile[255 - threadIdx.x];
    __syncthreads();
  }
  Out[threadIdx.x] = Sum;
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 1024 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 1024 * sizeof(int)));
  for (int I = 0; I < 1024; ++I)
    In[I] = I;
  sum<<<1, 256>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 2556);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
