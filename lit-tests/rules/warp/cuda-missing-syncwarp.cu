// RUN: %check-rule cuda-missing-syncwarp %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void unrolled(volatile float *Cells, int Lane) {
  Cells[Lane] += Cells[Lane + 32];
  Cells[Lane] += Cells[Lane + 16]; // finds
  // says: thread 16 writes Cells[16], which thread 0 reads, and the lanes of a warp need not run in lockstep
  // remedy: put __syncwarp() between the read and this write of 'Cells'
}
__global__ void lockstep(float *Data) {
  __shared__ float Cells[64];
  Cells[threadIdx.x] = Data[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32)
    unrolled(Cells, threadIdx.x); // note: called from here
}

__global__ void inOneStatement(float *Data) {
  __shared__ float Cells[64];
  Cells[threadIdx.x] = Data[threadIdx.x];
  __syncwarp();
  Cells[threadIdx.x] += Cells[threadIdx.x ^ 1]; // finds
}

__global__ void synchronised(float *Data) {
  __shared__ float Cells[256];
  const auto Warp = cg::tiled_partition<32>(cg::this_thread_block());
  Cells[threadIdx.x] = Data[threadIdx.x];
  __syncwarp();
  const float Other = Cells[threadIdx.x ^ 1];
  Warp.sync();
  Cells[threadIdx.x] += Other;
  cg::sync(Warp);
  Data[threadIdx.x] = Cells[threadIdx.x - Warp.thread_rank()];
}

// No launch is in sight. The bounds give the block, with a warp for each y.
__device__ void passOn(float *Data) {
  __shared__ float Cells[4][32];
  unsigned Loaded;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];"
               : "=r"(Loaded)
               : "l"(Data));
  Cells[threadIdx.y][threadIdx.x] = Loaded;
  __syncwarp();
  Data[threadIdx.y * 32 + threadIdx.x] = Cells[threadIdx.y][threadIdx.x ^ 1];
}
__global__ void __launch_bounds__(128) tiledByWarp(float *Data) {
  __shared__ float Cells[4][32];
  passOn(Data);
  Cells[threadIdx.y][threadIdx.x] = 1;
  Data[threadIdx.y * 32 + threadIdx.x] +=
      Cells[threadIdx.y][threadIdx.x ^ 1]; // finds
}
