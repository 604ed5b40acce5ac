// RUN: %check-rule cuda-stage-overwritten %s -arch=sm_90a
#include "Inputs/ptx.cuh"

template <bool Meets> __global__ void reuse(const int4 *In, int *Out, int Tiles) {
  __shared__ int4 Tile[64];
  for (int Round = 0; Round < Tiles; ++Round) {
    if constexpr (Meets) {
      __syncthreads();
      COPY(&Tile[threadIdx.x], In + Round);
    } else {
      COPY(&Tile[threadIdx.x], In + Round); // finds
      // says: thread 31 refills Tile[31] while thread 32 may still read its old value
      // remedy: start this refill only after that read, and after a barrier that follows it
    }
    PTX("cp.async.wait_all;");
    __syncthreads();
    Out[threadIdx.x] += Tile[63 - threadIdx.x].x; // note: reads Tile[
  }
}

template <bool Early> __global__ void roles(const int *In, int *Out, int Tiles) {
  __shared__ alignas(16) int Slots[2][128];
  __shared__ uint64_t Full[2], Empty[2];
  if (threadIdx.x == 0)
    for (int Stage = 0; Stage < 2; ++Stage) {
      INIT(&Full[Stage], 1);
      INIT(&Empty[Stage], 128);
    }
  __syncthreads();
  if (__shfl_sync(~0u, threadIdx.x / 32, 0) == 4) {
    for (int Tile = 0; threadIdx.x % 32 == 0 && Tile < Tiles; ++Tile) {
      WAIT(&Empty[Tile % 2], Tile / 2 % 2 ^ 1);
      EXPECT(&Full[Tile % 2], sizeof Slots[0]);
      if constexpr (Early)
        BULK(Slots[Tile % 2], In, sizeof Slots[0], &Full[Tile % 2]); // finds: thread 128 refills Slots[0][0]
      else
        BULK(Slots[Tile % 2], In, sizeof Slots[0], &Full[Tile % 2]);
    }
    return;
  }
  for (int Tile = 0; Tile < Tiles; ++Tile) {
    WAIT(&Full[Tile % 2], Tile / 2 % 2);
    if (Early)
      ARRIVE(&Empty[Tile % 2]);
    Out[threadIdx.x] += Slots[Tile % 2][threadIdx.x];
    if (!Early)
      ARRIVE(&Empty[Tile % 2]);
  }
}

__device__ void storeTile(int *Out, const int *Tile) {
  __syncthreads();
  if (threadIdx.x == 0) {
    PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;", "l"(Out), "r"(address(Tile)));
    PTX("cp.async.bulk.commit_group;");
  }
}
__global__ void stores(int *Out) {
  __shared__ alignas(16) int Tile[64];
  Tile[threadIdx.x] = 1;
  storeTile(Out, Tile);
  if (threadIdx.x == 0)
    PTX("cp.async.bulk.wait_group.read 0;");
  __syncthreads();
  Tile[threadIdx.x] = 2;
  storeTile(Out + 64, Tile);
  __syncthreads();
  Tile[threadIdx.x] = 3; // finds
  // says: thread 0 overwrites Tile[0] while an asynchronous operation of the same thread may still read it
  // remedy: wait for that operation's group before this write
}

__global__ void multiplies(float *Out) {
  extern __shared__ char Raw[];
  int *Tile = reinterpret_cast<int *>((reinterpret_cast<uintptr_t>(Raw) + 1023) & ~uintptr_t(1023));
  const uint64_t Descriptor = (address(Tile + 128) & 0x3ffff) >> 4 | 1ull << 62;
  float Sum[4] = {};
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 1, 1, 1, 0, 0;"
               : "+f"(Sum[0]), "+f"(Sum[1]), "+f"(Sum[2]), "+f"(Sum[3]) : "l"(Descriptor));
  PTX("wgmma.commit_group.sync.aligned;");
  __syncthreads();
  Tile[threadIdx.x] = 0;
  Tile[128 + threadIdx.x] = 0; // finds
  // says: thread 0 overwrites Raw[512] while an asynchronous operation of the same thread may still read it
  // remedy: wait for that operation's group before this write
  PTX("wgmma.wait_group.sync.aligned 0;");
  Out[threadIdx.x] = Sum[0];
}

void launches(const int *In, const int4 *Wide, int *Out, float *Sums, int Tiles) {
  reuse<false><<<1, 64>>>(Wide, Out, Tiles);
  reuse<true><<<1, 64>>>(Wide, Out, Tiles);
  roles<false><<<1, 160>>>(In, Out, Tiles);
  roles<true><<<1, 160>>>(In, Out, Tiles);
  stores<<<1, 64>>>(Out);
  multiplies<<<1, 128, 4096>>>(Sums);
}
