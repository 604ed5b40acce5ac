#include "../Proof.h"
#include <cooperative_groups.h>

__global__ void __cluster_dims__(2, 1, 1) swap(const int *In, int *Out) {
  __shared__ int Tile[32];
  const auto Cluster = cooperative_groups::this_cluster();
  const int I = blockIdx.x * 32 + threadIdx.x;
  Tile[threadIdx.x] = In[I];
  Cluster.sync();
  Out[I] = Cluster.map_shared_rank(Tile, Cluster.block_rank() ^ 1)[threadIdx.x];
  Cluster.sync();
}

int main() {
  int *In, *Out;
  CHECK(cudaMallocManaged(&In, 64 * sizeof(int)));
  CHECK(cudaMallocManaged(&Out, 64 * sizeof(int)));
  for (int I = 0; I < 64; ++I)
    In[I] = I;
  swap<<<2, 32>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Out[0], 32);
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
