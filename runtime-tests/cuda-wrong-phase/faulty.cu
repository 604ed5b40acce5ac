#include "../Proof.h"
#include <cuda/barrier>

using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void count(const int *In, int *Out) {
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ Barrier Ready;
  if (threadIdx.x == 0)
    init(&Ready, blockDim.x);
  __syncthreads();
  int Sum = 0;
  for (int Round = 0; Round < 4; ++Round) {
    (void)Ready.arrive();
    Sum += In[Round];
    Ready.wait_parity(false);
  }
  Out[threadIdx.x] = Sum;
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 32 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 32 * sizeof(int)));
  for (int I = 0; I < 32; ++I)
    In[I] = I;
  count<<<1, 32>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 6);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
