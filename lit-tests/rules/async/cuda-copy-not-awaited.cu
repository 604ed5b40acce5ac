// RUN: %check-rule cuda-copy-not-awaited %s -arch=sm_90
#include "Inputs/ptx.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

__global__ void never(const int4 *In, int *Out) {
  __shared__ int4 Tile[64];
  COPY(&Tile[threadIdx.x], In + threadIdx.x); // note: thread 0 starts the copy here
  COMMIT();
  __syncthreads();
  Out[threadIdx.x] = Tile[threadIdx.x].x; // finds
  // says: thread 0 reads Tile[0], the target of an asynchronous copy by thread 0, before anything makes it wait for the copy
  // remedy: wait for the copy, then put a barrier before this read
}
__global__ void uncommitted(const int4 *In, int *Out) {
  __shared__ int4 Tile[64];
  COPY(&Tile[threadIdx.x], In + threadIdx.x);
  WAIT_GROUPS(0); // note: covers only what has been committed
  Out[threadIdx.x] = Tile[threadIdx.x].x; // finds
  // says: thread 0 reads Tile[0], the target of an asynchronous copy by thread 0, which is in no group that a wait could cover
  // remedy: commit the copy before the wait
}
__global__ void own(const int4 *In, int *Out) {
  __shared__ int4 Tile[64];
  COPY(&Tile[threadIdx.x], In + threadIdx.x);
  PTX("cp.async.wait_all;");
  Out[threadIdx.x] = Tile[threadIdx.x].x;
  Out[64 + threadIdx.x] = Tile[63 - threadIdx.x].x; // finds
  // says: thread 31 reads Tile[32], the target of an asynchronous copy by thread 32, and only that thread waits for it
  // remedy: put a barrier between the wait and this read
}

template <int Stages, int Staying> struct Ring {
  int (*Slots)[64];
  __device__ void fetch(const int *In, int Tile, int Tiles) {
    if (Tile < Tiles)
      __pipeline_memcpy_async(&Slots[Tile % Stages][threadIdx.x], In + Tile * 64 + threadIdx.x, 4);
    __pipeline_commit();
  }
  __device__ void next() {
    __pipeline_wait_prior(Staying);
    __syncthreads();
  }
};
__global__ void tooMany(const int *In, int *Out, int Tiles) {
  __shared__ int Slots[3][64];
  Ring<3, 2> Own{Slots};
  Own.fetch(In, 0, Tiles);
  Own.fetch(In, 1, Tiles);
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    Own.next();
    Own.fetch(In, Tile + 2, Tiles);
    Out[threadIdx.x] += Slots[Tile % 3][63 - threadIdx.x]; // finds
    // says: thread 0 reads Slots[0][63], the target of an asynchronous copy by thread 63, which the last wait leaves in flight
    // remedy: let that wait leave fewer groups pending
  }
}
__global__ void enough(const int *In, int *Out, int Tiles) {
  __shared__ int Slots[3][64];
  Ring<3, 1> Own{Slots};
  Own.fetch(In, 0, Tiles);
  Own.fetch(In, 1, Tiles);
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    Own.next();
    Own.fetch(In, Tile + 2, Tiles);
    Out[threadIdx.x] += Slots[Tile % 3][63 - threadIdx.x];
  }
}
__global__ void lastRound(const int4 *In, int *Out, int Tiles) {
  __shared__ int4 Slots[2][64];
  COPY(&Slots[0][threadIdx.x], In);
  COMMIT();
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    if (Tile + 1 < Tiles) {
      COPY(&Slots[(Tile + 1) % 2][threadIdx.x], In + Tile);
      COMMIT();
    }
    WAIT_GROUPS(1);
    Out[threadIdx.x] += Slots[Tile % 2][threadIdx.x].x; // finds
    // says: thread 0 reads Slots[1][0], the target of an asynchronous copy by thread 0, which the last wait leaves in flight
    // remedy: let that wait leave fewer groups pending
  }
}
__global__ void drained(const int4 *In, int *Out, int Tiles) {
  __shared__ int4 Slots[2][64];
  COPY(&Slots[0][threadIdx.x], In);
  COMMIT();
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    if (Tile != Tiles - 1) {
      COPY(&Slots[(Tile + 1) % 2][threadIdx.x], In + Tile);
      COMMIT();
      WAIT_GROUPS(1);
    } else {
      WAIT_GROUPS(0);
    }
    Out[threadIdx.x] += Slots[Tile % 2][threadIdx.x].x;
  }
}

__global__ void byGroup(const int *In, int *Out) {
  __shared__ int A[64], B[64];
  const cg::thread_block Block = cg::this_thread_block();
  cg::memcpy_async(Block, A, In, sizeof A);
  cg::memcpy_async(Block, B, In + 64, sizeof B);
  cg::wait_prior<1>(Block);
  Out[threadIdx.x] = A[threadIdx.x];
  Out[threadIdx.x] += B[threadIdx.x]; // finds
}
__global__ void byPipeline(const int *In, int *Out, int Tiles) {
  __shared__ int Slots[2][64];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> State;
  const cg::thread_block Block = cg::this_thread_block();
  auto Pipe = cuda::make_pipeline(Block, &State);
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    Pipe.producer_acquire();
    cuda::memcpy_async(Block, Slots[Tile % 2], In + Tile * 64, sizeof Slots[0], Pipe);
    Pipe.producer_commit();
    Out[threadIdx.x] += Slots[Tile % 2][threadIdx.x]; // finds
    // says: thread 0 reads Slots[0][0], the target of an asynchronous copy by thread 0, before anything makes it wait for the copy
    // remedy: wait on the copy's mbarrier before this read
    Pipe.consumer_wait();
    Out[threadIdx.x] += Slots[Tile % 2][63 - threadIdx.x];
    Pipe.consumer_release();
  }
}
__global__ void byBarrier(const int *In, int *Out) {
  __shared__ int Tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> Ready;
  if (threadIdx.x == 0)
    init(&Ready, blockDim.x);
  __syncthreads();
  cuda::memcpy_async(cg::this_thread_block(), Tile, In, sizeof Tile, Ready);
  Ready.arrive_and_wait();
  Out[threadIdx.x] = Tile[threadIdx.x];
}
__device__ void waitSomehow();
__global__ void unseen(const int4 *In, int *Out) {
  __shared__ int4 Tile[64];
  COPY(&Tile[threadIdx.x], In + threadIdx.x);
  waitSomehow();
  Out[threadIdx.x] = Tile[63 - threadIdx.x].x;
}

void launches(const int *In, const int4 *Wide, int *Out, int Tiles) {
  never<<<1, 64>>>(Wide, Out);
  uncommitted<<<1, 64>>>(Wide, Out);
  own<<<1, 64>>>(Wide, Out);
  tooMany<<<1, 64>>>(In, Out, Tiles);
  enough<<<1, 64>>>(In, Out, Tiles);
  lastRound<<<1, 64>>>(Wide, Out, Tiles);
  drained<<<1, 64>>>(Wide, Out, Tiles);
  byGroup<<<1, 64>>>(In, Out);
  byPipeline<<<1, 64>>>(In, Out, Tiles);
  byBarrier<<<1, 64>>>(In, Out);
  unseen<<<1, 64>>>(Wide, Out);
}
