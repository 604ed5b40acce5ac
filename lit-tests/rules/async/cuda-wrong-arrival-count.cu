// RUN: %check-rule cuda-wrong-arrival-count %s -arch=sm_90
#include "Inputs/ptx.cuh"
#include <cuda/barrier>

enum { Producers = 32, Consumers = 64 };
__global__ void omitsProducer(int *Out) {
  if (threadIdx.x < Producers)
    SIGNAL(1, +Consumers); // note: another warp arrives here
  else
    SYNC(1, +Consumers); // finds
    // says: barrier 1 counts 64 threads, but thread 64 can arrive as one more, so it opens too early
    // remedy: count every thread that arrives, or let only 64 arrive
}
__global__ void disagrees() {
  if (threadIdx.x < Producers)
    SIGNAL(1, 96);
  else
    SYNC(1, 64); // finds
    // says: thread 32 gives barrier 1 a count of 64 threads, and another warp gives it 96
    // remedy: give barrier 1 the same count in every warp
}
__global__ void partOfWarp() { SYNC(2, 48); } // finds
// says: barrier 2 counts 48 threads, which is not a multiple of the warp size
// remedy: count whole warps: 64 threads
__global__ void neverSignalled() {
  if (threadIdx.x >= Producers)
    SYNC(1, 96); // finds
    // says: barrier 1 counts 96 threads, but only 64 arrive, so thread 32 waits for ever
    // remedy: make the count 64, or let all 96 arrive
  __syncthreads();
}
__global__ void handsOver(int *Out, int Rounds) {
  __shared__ int Tile[32];
  for (int Round = 0; Round < Rounds; ++Round)
    if (threadIdx.x < Producers) {
      if (Round > 0)
        SYNC(2, 96);
      Tile[threadIdx.x] = Round;
      SIGNAL(1, 96);
    } else {
      SYNC(1, 96);
      Out[threadIdx.x] += Tile[threadIdx.x % 32];
      if (Round + 1 < Rounds)
        SIGNAL(2, 96);
    }
}
__global__ void eachItsOwn() { SYNC(1 + threadIdx.x / 32, 32); }

template <int Count> struct Gate {
  uint64_t State;
  __device__ void make() {
    if (threadIdx.x == 0)
      INIT(&State, Count); // note: the count is set here
    __syncthreads();
  }
};
__global__ void onePerWarp() {
  __shared__ Gate<96> Ready;
  Ready.make();
  if (threadIdx.x % 32 == 0)
    ARRIVE(&Ready.State);
  WAIT(&Ready.State, 0); // finds
  // says: 'Ready' counts 96 arrivals, but only 3 arrive, so thread 0 waits for ever
  // remedy: make the count 3, or let all 96 arrive
}
__global__ void everyThread() {
  __shared__ Gate<3> Ready;
  Ready.make();
  ARRIVE(&Ready.State); // finds
  // says: 'Ready' counts 3 arrivals, but thread 0 can arrive as one more, so it opens too early
  // remedy: count every thread that arrives, or let only 3 arrive
  WAIT(&Ready.State, 0);
}
__global__ void elected() {
  __shared__ Gate<3> Ready;
  Ready.make();
  int Chosen;
  asm volatile("{ .reg .pred P; elect.sync _|P, 0xffffffff; selp.b32 %0, 1, 0, P; }" : "=r"(Chosen));
  if (Chosen)
    ARRIVE(&Ready.State);
  WAIT(&Ready.State, 0);
}
__global__ void drops(int Rounds) {
  __shared__ cuda::barrier<cuda::thread_scope_block> Ready;
  if (threadIdx.x == 0)
    init(&Ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x < Producers)
    return Ready.arrive_and_drop();
  for (int Round = 0; Round < Rounds; ++Round)
    Ready.wait(Ready.arrive());
}

void launches(int *Out, int Rounds) {
  omitsProducer<<<1, 96>>>(Out);
  disagrees<<<1, 96>>>();
  partOfWarp<<<1, 96>>>();
  neverSignalled<<<1, 96>>>();
  handsOver<<<1, 96>>>(Out, Rounds);
  eachItsOwn<<<1, 96>>>();
  onePerWarp<<<1, 96>>>();
  everyThread<<<1, 96>>>();
  elected<<<1, 96>>>();
  drops<<<1, 96>>>(Rounds);
}
