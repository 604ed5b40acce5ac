// RUN: %check-rule cuda-wrong-phase %s -arch=sm_90
#include "Inputs/ptx.cuh"

template <bool Flips> struct Cursor {
  int Stage = 0, Parity = 0;
  __device__ void advance() {
    Stage ^= 1;
    Parity ^= Flips && Stage == 0;
  }
};

template <bool Flips, int First> __global__ void roles(const int *In, int *Out, int Tiles) {
  __shared__ alignas(16) int Slots[2][128];
  __shared__ uint64_t Full[2], Empty[2];
  if (threadIdx.x == 0)
    for (int Stage = 0; Stage < 2; ++Stage) {
      INIT(&Full[Stage], 1);
      INIT(&Empty[Stage], 128);
    }
  __syncthreads();
  Cursor<true> Head;
  Cursor<Flips> Tail;
  for (int Tile = 0; threadIdx.x == 128 && Tile < Tiles; ++Tile, Head.advance()) {
    if constexpr (First == 0)
      WAIT(&Empty[Head.Stage], Head.Parity);
    else
      WAIT(&Empty[Head.Stage], Head.Parity ^ 1);
    EXPECT(&Full[Head.Stage], sizeof Slots[0]);
    BULK(Slots[Head.Stage], In, sizeof Slots[0], &Full[Head.Stage]);
  }
  for (int Tile = 0; threadIdx.x < 128 && Tile < Tiles; ++Tile, Tail.advance()) {
    if constexpr (!Flips)
      WAIT(&Full[Tail.Stage], Tail.Parity); // finds
      // says: thread 0 waits on Full[0] with the same parity as the last time, so it does not wait for the new phase
      // remedy: flip the parity after each wait on Full[0]
    else if constexpr (First == 0)
      WAIT(&Full[Tail.Stage], Tail.Parity); // finds
      // says: thread 0 waits for a phase of Full[0] in which no thread can arrive, so it waits for ever
      // remedy: check the parity, and that Full[0] gets its arrivals for each wait
    else
      WAIT(&Full[Tail.Stage], Tail.Parity);
    Out[threadIdx.x] += Slots[Tail.Stage][threadIdx.x];
    ARRIVE(&Empty[Tail.Stage]);
  }
}

__global__ void peeks(int *Out) {
  __shared__ uint64_t Ready;
  if (threadIdx.x == 0)
    INIT(&Ready, 160);
  __syncthreads();
  int Done;
  asm volatile("{ .reg .pred P; mbarrier.test_wait.parity.shared.b64 P, [%1], 0; selp.b32 %0, 1, 0, P; }"
               : "=r"(Done) : "r"(address(&Ready)));
  ARRIVE(&Ready);
  if (!Done)
    WAIT(&Ready, 0);
}

void launches(const int *In, int *Out, int Tiles) {
  roles<true, 1><<<1, 160>>>(In, Out, Tiles);
  roles<false, 1><<<1, 160>>>(In, Out, Tiles);
  roles<true, 0><<<1, 160>>>(In, Out, Tiles);
  peeks<<<1, 160>>>(Out);
}
