#include "../Proof.h"
#include <cuda/barrier>

using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void reverse(const int *In, int *Out) {
  __shared__ alignas(16) int Tile[128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ Barrier Ready;
  if (threadIdx.x == 0)
    init(&Ready, 1);
  cuda::device::experimental::fence_proxy_async_shared_cta();
  __syncthreads();
  if (threadIdx.x == 0) {
    cuda::device::memcpy_async_tx(Tile, In,
                                  cuda::aligned_size_t<16>(sizeof Tile), Ready);
    (void)cuda::device::barrier_arrive_tx(Ready, 1, sizeof Tile);
  }
  Ready.wait_parity(false);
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
