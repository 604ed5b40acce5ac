// The older rules see through inline PTX, votes, atomics and collectives.
// RUN: %exits 1 cuda-lint %s -q -- -arch=sm_90 | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <curand_kernel.h>
#include <mma.h>

__device__ unsigned address(const void *Shared) { return __cvta_generic_to_shared(Shared); }

__global__ void computes(int *Out) {
  __shared__ int Tile[64];
  unsigned Index;
  asm("{ .reg .u32 T; mov.u32 T, %%tid.x; mad.lo.u32 %0, T, 2, 1; }" : "=r"(Index));
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} thread 32 writes Tile[65]{{.*}}[cuda-index-past-array]
  Tile[Index] = 0;
}
__global__ void predicated(int *Out) {
  __shared__ int Tile[32];
  asm volatile("{ .reg .pred P; setp.lt.u32 P, %1, 32; @P st.shared.u32 [%0], %1; }" ::"r"(address(Tile) + 4 * threadIdx.x), "r"(threadIdx.x));
  asm volatile("fence.acq_rel.cta;" ::: "memory");
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}}[cuda-missing-barrier]
  asm volatile("ld.shared.u32 %0, [%1+4];" : "=r"(Out[threadIdx.x]) : "r"(address(Tile)));
}
__global__ void swizzled(int *Out) {
  __shared__ alignas(1024) int4 Tile[64];
  const unsigned Plain = address(Tile + threadIdx.x), Mixed = Plain ^ (Plain % 1024 >> 7 << 4);
  asm volatile("st.shared.v4.u32 [%0], {0, 0, 0, 0};" ::"r"(Mixed));
  asm volatile("bar.sync 0;");
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}}[cuda-misaligned-access]
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1+8];" : "=r"(Out[threadIdx.x]) : "r"(Mixed));
}
__global__ void exits(int *Out) {
  __shared__ int Tile[32];
  if (threadIdx.x >= 32)
    asm("exit;");
  Tile[threadIdx.x] = 1;
}
__global__ void unknownInstruction(int *Out) {
  __shared__ int Tile[64];
  Tile[threadIdx.x] = 1;
  asm volatile("frobnicate.u32 %0, 1;" : "=r"(Out[threadIdx.x]));
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}}[cuda-missing-barrier]
  Out[threadIdx.x] = Tile[63 - threadIdx.x];
  asm volatile("frobnicate.all;" ::: "memory");
  Tile[threadIdx.x] = 2;
}
__global__ void signalsTooSoon(int *Out) {
  __shared__ int Tile[32];
  if (threadIdx.x < 32) {
    asm volatile("bar.arrive 1, 64;");
    Tile[threadIdx.x] = 1;
  } else {
    asm volatile("bar.sync 1, 64;");
    // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}}[cuda-missing-barrier]
    Out[threadIdx.x] = Tile[threadIdx.x - 32];
  }
}
__global__ void usedUninitialised() {
  __shared__ uint64_t Ready;
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 64;" ::"r"(address(&Ready)));
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} thread 32 uses 'Ready', which thread 0 initialises
  asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address(&Ready)));
}

__global__ void votes() {
  __shared__ int List[8];
  const unsigned Odd = __ballot_sync(~0u, threadIdx.x % 2);
  if (threadIdx.x < 32 && threadIdx.x % 2)
    // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} thread 17 writes List[8]{{.*}}[cuda-index-past-array]
    List[__popc(Odd & ((1u << threadIdx.x) - 1))] = 1;
}
__global__ void tickets(int *Counter, int *Out) {
  const int Slot = atomicAdd(Counter, 1);
  Out[1 + Slot] = threadIdx.x;
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} write different values to Out[0]
  Out[0] = Slot + 1;
}
// CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} an atomic that holds only within a block
__global__ void narrowAtomic(int *Out) { atomicAdd_block(Out, 1); }
__global__ void perBlock(int *Out) { atomicAdd_block(Out + blockIdx.x, 1); }

// CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} thread 8 writes States[8]{{.*}}[cuda-index-past-buffer]
__global__ void seeds(curandState *States) { curand_init(1, threadIdx.x, 0, States + threadIdx.x); }

__global__ void collectiveInBranch() {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage Storage;
  if (threadIdx.x < 40)
    // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} reaches this BlockReduce without thread 40
    Reduce(Storage).Sum(1);
}
__global__ void fragments(const half *In) {
  nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major> A;
  nvcuda::wmma::load_matrix_sync(A, In, 24);
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} each row or column of its tile to begin at a multiple of 16 bytes
  nvcuda::wmma::load_matrix_sync(A, In, 20);
  if (threadIdx.x % 32 < 16)
    // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} this is an operation of the whole warp
    nvcuda::wmma::load_matrix_sync(A, In, 16);
}
__global__ void __cluster_dims__(2, 1, 1) clusters(int *Out) {
  __shared__ int Total;
  const auto Cluster = cooperative_groups::this_cluster();
  Cluster.sync();
  if (threadIdx.x == 0)
    Total = 1;
  __syncthreads();
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} [cuda-missing-barrier]
  Out[blockIdx.x * 64 + threadIdx.x] = *Cluster.map_shared_rank(&Total, 0);
  // CHECK: ptx.cu:[[#@LINE-1]]:{{.*}} note: synchronise the cluster between
  if (Cluster.block_rank() == 0)
    // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} every thread of the cluster must
    Cluster.sync();
}
__block_size__((64, 1, 1)) __global__ void sized() {
  __shared__ int Tile[32];
  // CHECK: ptx.cu:[[#@LINE+1]]:{{.*}} thread 32 writes Tile[32]
  Tile[threadIdx.x] = 0;
}

void launches(int *Out, int *Counter, const half *Matrix) {
  computes<<<1, 64>>>(Out);
  predicated<<<1, 64>>>(Out);
  swizzled<<<1, 64>>>(Out);
  exits<<<1, 64>>>(Out);
  unknownInstruction<<<1, 64>>>(Out);
  signalsTooSoon<<<1, 64>>>(Out);
  usedUninitialised<<<1, 64>>>();
  votes<<<1, 64>>>();
  tickets<<<1, 64>>>(Counter, Out);
  narrowAtomic<<<2, 64>>>(Out);
  perBlock<<<2, 64>>>(Out);
  curandState *States;
  cudaMalloc(&States, 8 * sizeof(curandState));
  seeds<<<1, 32>>>(States);
  cudaFree(States);
  collectiveInBranch<<<1, 64>>>();
  fragments<<<1, 64>>>(Matrix);
  clusters<<<2, 64>>>(Out);
  sized<<<1>>>();
}
