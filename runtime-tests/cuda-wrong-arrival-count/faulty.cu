#include "../Proof.h"
#include <cuda/barrier>

using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void reverse(const int *In, int *Out) {
  __shared__ int Tile[128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ Barrier Ready;
  if (threadIdx.x == 0)
    init(&Ready, 256);
  __syncthreads();
  Tile[threadIdx.x] = In[threadIdx.x];
  Ready.arrive_and_wait();
  Out[threadIdx.x] = Tile[127 - threadIdx.x];
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 128 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 128 * sizeof(int)));
  for (int I = 0; I < 128; ++I)
    In[I] = I;
  reverse<<<1, 128>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 127);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
