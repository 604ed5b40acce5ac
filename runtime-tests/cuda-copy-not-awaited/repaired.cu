#include "../Proof.h"
#include <cuda_pipeline.h>

__global__ void reverse(const int *In, int *Out) {
  __shared__ int Tile[256];
  __pipeline_memcpy_async(&Tile[threadIdx.x], &In[threadIdx.x], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  Out[threadIdx.x] = Tile[255 - threadIdx.x];
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 256 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 256 * sizeof(int)));
  for (int I = 0; I < 256; ++I)
    In[I] = I;
  reverse<<<1, 256>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 255);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
