// RUN: %check-rule cuda-peer-block-not-running %s -arch=sm_90
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

template <typename T> __device__ T *neighbour(T *Own) {
  return cg::this_cluster().map_shared_rank(Own, cg::this_cluster().block_rank() ^ 1);
}
#define CLUSTER __global__ void __cluster_dims__(2, 1, 1)

CLUSTER leaves(int *Out) {
  __shared__ int Tile[32];
  Tile[threadIdx.x] = 1;
  cg::this_cluster().sync();
  Out[blockIdx.x * 32 + threadIdx.x] = neighbour(Tile)[threadIdx.x]; // finds
  // says: thread 0 reads Tile[0] in block 1 of its cluster, which may have exited
  // remedy: synchronise the cluster after this access, before any block returns
}
CLUSTER starts() {
  __shared__ int Bins[32];
  __syncthreads();
  atomicAdd(neighbour(Bins) + threadIdx.x, 1); // finds
  // says: thread 0 updates Bins[0] in block 1 of its cluster, which may not have started
  // remedy: synchronise the cluster before this access
  cg::this_cluster().sync();
}
CLUSTER inPtx(int *Out) {
  __shared__ int Total;
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");
  unsigned Address = __cvta_generic_to_shared(&Total);
  asm("mapa.shared::cluster.u32 %0, %0, 0;" : "+r"(Address));
  asm volatile("ld.shared::cluster.u32 %0, [%1];" : "=r"(Out[blockIdx.x]) : "r"(Address)); // finds: thread 0 of block 1
}
CLUSTER stays(int *Out) {
  __shared__ int Tile[32];
  const cg::cluster_group Cluster = cg::this_cluster();
  Tile[threadIdx.x] = 1;
  Cluster.sync();
  const int Theirs = neighbour(Tile)[threadIdx.x];
  Cluster.barrier_arrive();
  Out[blockIdx.x * 32 + threadIdx.x] = Theirs + *Cluster.map_shared_rank(Tile, Cluster.block_rank());
  Cluster.barrier_wait();
}
CLUSTER itself(int *Out) {
  __shared__ int Tile[32];
  cg::this_cluster().map_shared_rank(Tile, cg::this_cluster().block_rank())[threadIdx.x] = 1;
}

void launches(int *Out) {
  leaves<<<2, 32>>>(Out);
  starts<<<2, 32>>>();
  inPtx<<<2, 1>>>(Out);
  stays<<<2, 32>>>(Out);
  itself<<<2, 32>>>(Out);
}
