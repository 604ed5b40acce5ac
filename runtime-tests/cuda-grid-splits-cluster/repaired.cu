#include "../Proof.h"

__global__ void __cluster_dims__(2, 1, 1) copy(const int *In, int *Out) {
  const int I = blockIdx.x * 32 + threadIdx.x;
  if (I < 96)
    Out[I] = In[I];
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 96 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 96 * sizeof(int)));
  for (int I = 0; I < 96; ++I)
    In[I] = I;
  copy<<<4, 32>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[95], 95);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
