// RUN: %check-rule cuda-divergent-barrier %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void byBranch() {
  if (threadIdx.x < 16) // note: thread 16 goes the other way
    __syncthreads();    // finds
    // says: thread 0 reaches this barrier without thread 16, though every thread of the block must reach it
    // remedy: move the barrier out of the branch on 'threadIdx.x < 16'
}

__global__ void byGroup() {
  const cg::thread_block Block = cg::this_thread_block();
  if (Block.thread_rank() % 2)
    Block.sync(); // finds
}

__global__ void byLoop(float *Data, int Count) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < Count; // note: leaves the loop
       I += gridDim.x * blockDim.x)
    __syncthreads(); // finds
    // says: thread 0 of block 4 reaches this barrier more often than thread 64 of block 4, though every thread of the block must reach it
    // remedy: give all threads the same number of rounds, and test 'I < Count' inside the loop, around all but the barrier
}

__global__ void byData(const int *Length) {
  for (int I = 0; I < Length[threadIdx.x]; ++I)
    __syncthreads(); // finds
}

__global__ void byContinue(int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round) {
    if (threadIdx.x > Round + 8)
      continue;
    __syncthreads(); // finds
  }
}

__global__ void inReduction(float *Data) {
  for (unsigned Half = blockDim.x / 2; Half > 0; Half /= 2)
    if (threadIdx.x < Half) {
      Data[threadIdx.x] += Data[threadIdx.x + Half];
      __syncthreads(); // finds
    }
}

__device__ void leaveEarly(int Count) {
  if (threadIdx.x >= Count)
    return;
  __syncthreads(); // finds
}
__global__ void meetsAnother(int Count) {
  leaveEarly(Count); // note: called from here
  __syncthreads();
}

template <int Tag> __global__ void underGuard(int Count) {
  if (blockIdx.x * blockDim.x + threadIdx.x < Count)
    __syncthreads(); // finds: of block 3
}

__global__ void fullBlocks(int Count) {
  if (blockIdx.x * blockDim.x + threadIdx.x < Count)
    __syncthreads();
  for (int I = threadIdx.x; I < Count; I += blockDim.x)
    __syncthreads();
}

__global__ void uniform(const int *Length, int Count, bool Flag) {
  __shared__ int Go;
  if (blockIdx.x < Count && Flag)
    __syncthreads();
  for (int I = 0; I < Length[blockIdx.x]; ++I)
    __syncthreads();
  if (threadIdx.x < 1024)
    __syncthreads();
  if (Length[(blockIdx.x * blockDim.x + threadIdx.x) / Count])
    __syncthreads();
  if (threadIdx.x == 0)
    Go = Length[0];
  while (__syncthreads_or(Length[threadIdx.x]) && Go)
    __syncthreads();
}

__global__ void returnsEarly(int Count) {
  if (threadIdx.x >= Count)
    return;
  __syncthreads();
}

void launches(float *Data) {
  byLoop<<<8, 128>>>(Data, 1000000);
  underGuard<0><<<8, 256>>>(1000);
  fullBlocks<<<8, 256>>>(1024);
  returnsEarly<<<1, 64>>>(40);
  meetsAnother<<<1, 64>>>(40);
}

// The callers may see to it that rows are whole multiples of the block.
__global__ void wholeRows(int Width) {
  for (int Column = threadIdx.x; Column < Width; Column += blockDim.x)
    __syncthreads();
  __syncthreads();
}

__global__ void wholeBlocksOnly(float *Data, unsigned Count) {
  for (unsigned I = blockIdx.x * 256 + threadIdx.x; I < Count; I += gridDim.x * 256) {
    Data[I] = 0;
    __syncthreads();
  }
}
void countIsAMultiple(float *Data, unsigned Blocks, unsigned Tiles) {
  wholeBlocksOnly<<<Blocks, 256>>>(Data, 1024);
  wholeBlocksOnly<<<Blocks, 256>>>(Data, Tiles * 256);
}

__global__ void eachConvergesAlone(float *Data) {
  __shared__ float All[128];
  float Own = Data[threadIdx.x];
  for (int Round = 0; Round < 100 && Own > 1e-3f; ++Round) {
    All[threadIdx.x] = Own;
    __syncthreads(); // finds
    Own = (Own + All[threadIdx.x ^ 1]) / 2;
  }
}
void converge(float *Data) { eachConvergesAlone<<<1, 128>>>(Data); }

__global__ void tilesInGridStride(float *Out, const float *In, size_t Count) {
  __shared__ float Tile[256];
  for (int I = blockIdx.x * 256 + threadIdx.x; I < Count; I += gridDim.x * 256)
    for (int Start = 0; Start < Count; Start += 256) {
      Tile[threadIdx.x] = In[Start + threadIdx.x];
      __syncthreads();
      Out[I] += Tile[255 - threadIdx.x];
      __syncthreads();
    }
}
void anyCount(float *Out, const float *In, size_t Count) {
  tilesInGridStride<<<30, 256>>>(Out, In, Count);
}

// Each row of the block walks a window whose width comes from the data. The
// lanes that are done wait in the shuffle for those that wait at the barrier.
__global__ void walksWindow(const float *Angles, float *Out) {
  float Sine, Cosine;
  __sincosf(Angles[blockIdx.x], &Sine, &Cosine);
  const int Width = floorf(Sine * threadIdx.y + Cosine * 100);
  for (int I = threadIdx.x; I < Width; I += blockDim.x) {
    Out[threadIdx.y * 1000 + I] = Sine;
    __syncthreads(); // finds
  }
  Out[0] = __shfl_down_sync(0xffffffff, Sine, 1);
}
__global__ void finishesAfterWindow(const float *Angles, float *Out) {
  const int Width = floorf(Angles[blockIdx.x] * threadIdx.y);
  for (int I = threadIdx.x; I < Width; I += blockDim.x)
    __syncthreads();
  Out[0] = __shfl_down_sync(__activemask(), Angles[0], 1);
}
__global__ void votesOnWindow(const float *Angles, float *Out) {
  const int Width = floorf(Angles[blockIdx.x] * threadIdx.y);
  for (int I = threadIdx.x; __syncthreads_or(I < Width); I += blockDim.x) {
    if (I < Width)
      Out[threadIdx.y * 1000 + I] = 0;
    __syncthreads();
  }
}
void windows(const float *Angles, float *Out) {
  walksWindow<<<8, dim3(32, 4)>>>(Angles, Out);
  finishesAfterWindow<<<8, dim3(32, 4)>>>(Angles, Out);
  votesOnWindow<<<8, dim3(32, 4)>>>(Angles, Out);
}

// Only a block whose share ends on a tile's edge gets to the barriers.
__global__ void onWholeTiles(float *Out, int Work, int Tile) {
  if ((blockIdx.x + 1) * Work / gridDim.x % Tile != 0)
    return;
  if (blockIdx.x % 2 == 0)
    __syncthreads();
  if (threadIdx.y % 2 == 0)
    __syncthreads(); // finds
  Out[threadIdx.y] = 0;
  __syncthreads();
}
int unseenCount();
void wholeTiles(float *Out) {
  onWholeTiles<<<unseenCount(), dim3(32, 4)>>>(Out, unseenCount(), unseenCount());
}
