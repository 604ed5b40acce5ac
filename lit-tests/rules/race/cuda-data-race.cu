// RUN: %check-rule cuda-data-race %s

#include <cooperative_groups.h>
#include <curand_kernel.h>

__device__ int Counter;
struct Totals {
  int Count;
  float *Sum;
};

__global__ void sum(const float *In, Totals To, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    *To.Sum += In[I]; // finds
    // says: thread 0 and thread 1 both update Sum[0], so one update can be lost
    // remedy: update 'Sum' with an atomic function, such as atomicAdd
}

__global__ void countIf(const float *In) {
  if (In[threadIdx.x] > 0)
    ++Counter; // finds: 'Counter'
}

__global__ void greatest(const float *In, float *Out) {
  if (In[threadIdx.x] > *Out)
    *Out = In[threadIdx.x]; // finds
}

__global__ void inShared(const int *In) {
  __shared__ int Total;
  Total = Total + In[threadIdx.x]; // finds
}

__global__ void oneForEachBlock(const float *Partial, float *Out) {
  if (threadIdx.x == 0)
    *Out += Partial[blockIdx.x]; // finds: thread 0 and thread 0 of block 1
}

__global__ void overwrites(const float *In, float *Out, int Count) {
  float Sum = 0;
  for (int I = threadIdx.x; I < Count; I += blockDim.x)
    Sum += In[I];
  Out[blockIdx.x] = Sum; // finds
  // says: thread 0 and thread 1 write different values to Out[0]
  // remedy: let one thread write it, or give each thread its own element of 'Out'
}

__global__ void inPlace(float *Data) {
  const float Next = Data[threadIdx.x + 1]; // note: reads
  Data[threadIdx.x] = Next;                 // finds
  // says: thread 1 writes Data[1], which thread 0 reads, and nothing orders the two
  // remedy: write to a second buffer, or put a barrier between the read and this write of 'Data'
}

__global__ void clearsWhileAdding(float *Sum) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *Sum = 0;
  __syncthreads();
  atomicAdd(Sum, 1); // finds
  // says: thread 0 of block 1 updates Sum[0], which thread 0 writes, and nothing orders the two
  // remedy: write to a second buffer, or split the kernel in two between the write and this update of 'Sum'
}

__global__ void histogram(const unsigned char *Keys, int *Bins) {
  ++Bins[Keys[blockIdx.x * blockDim.x + threadIdx.x]]; // finds
  // says: the data choose among 256 elements of 'Bins', and more threads than that update them, so updates are lost
  // remedy: update 'Bins' with an atomic function, such as atomicAdd
}

__global__ void scatter(const int *Keys, int *Bins, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Bins[Keys[I]] += 1; // finds
    // says: the data choose among 50 elements of 'Bins', and more threads than that update them, so updates are lost
    // remedy: update 'Bins' with an atomic function, such as atomicAdd
}

__global__ void permutation(const int *To, int *Out) { Out[To[threadIdx.x]] += 1; }

__global__ void benign(const int *In, int *Flag, int *Out, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  Out[0] = Count;
  if (In[I] < 0)
    *Flag = 1;
  if (In[I] == 42)
    Out[1] = I;
  if (I == Count - 1)
    Out[2] += 1;
  Out[3] |= 4;
  if (In[0] == I)
    Out[4] += 1;
}

__global__ void locked(int *Lock, int *Total) {
  while (atomicCAS(Lock, 0, 1) != 0)
    ;
  *Total += 1;
  __threadfence();
  atomicExch(Lock, 0);
}

__global__ void lastBlock(int *Arrived, int *Total) {
  if (threadIdx.x == 0 && atomicAdd(Arrived, 1) == gridDim.x - 1)
    *Total += 1;
}

__device__ unsigned Finished;
template <bool ByBranch> __global__ void lastBlockSums(int *Parts, int *Total) {
  __shared__ bool IsLast;
  if (threadIdx.x == 0) {
    Parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    const bool Drew = atomicAdd(&Finished, 1) == gridDim.x - 1;
    IsLast = ByBranch ? false : Drew;
    if (ByBranch && Drew)
      IsLast = true;
  }
  __syncthreads();
  if (IsLast) {
    atomicAdd(Total, Parts[threadIdx.x]);
    Finished = 0;
  }
}
void sumInOnePass(int *Parts, int *Total) {
  lastBlockSums<false><<<64, 64>>>(Parts, Total);
  lastBlockSums<true><<<64, 64>>>(Parts, Total);
}

__global__ void afterButterfly(const int *In, int *Out) {
  int Value = In[threadIdx.x];
  for (int Step = 16; Step > 0; Step /= 2)
    Value += __shfl_xor_sync(0xffffffff, Value, Step);
  Out[threadIdx.x / 32] = Value;
}

__global__ void singleThread(int *Total) { *Total += 1; }

void launches(const int *Keys) {
  int *Bins;
  cudaMalloc(&Bins, 50 * sizeof(int));
  scatter<<<4, 256>>>(Keys, Bins, 1000);
  permutation<<<1, 50>>>(Keys, Bins);
}

__global__ void fromNextBlock(int *Data) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  Data[I] += Data[I + blockDim.x]; // finds
  // says: thread 0 of block 1 writes Data[64], which thread 0 reads, and nothing orders the two
  // remedy: write to a second buffer, or split the kernel in two between the read and this write of 'Data'
}
void launchFromNextBlock(int *Data) { fromNextBlock<<<4, 64>>>(Data); }

__global__ void readsTheSameKey(const int *Keys, int *Counts) {
  if (threadIdx.x % 2 == 0)
    Counts[Keys[blockIdx.x]]++; // finds
    // says: thread 0 and thread 32 both update an element of 'Counts', so one update can be lost
    // remedy: update 'Counts' with an atomic function, such as atomicAdd
}

void launchSameKey(int *Keys, int *Counts) { readsTheSameKey<<<1, 256>>>(Keys, Counts); }

__global__ void firstOfMatrix(int *Total, int Width) {
  if (threadIdx.y * Width + threadIdx.x == 0)
    *Total += 1;
}

__global__ void addsAlone(const int *In, int *Total) {
  if (threadIdx.x == 0)
    *Total += In[blockIdx.x];
}
void launchIfSingle(const int *In, int *Total, int Blocks) {
  if (Blocks == 1)
    addsAlone<<<Blocks, 32>>>(In, Total);
}

__global__ void draws(curandState *Common, curandState *Own, float *Out) {
  Out[threadIdx.x] = curand_uniform(Common); // finds: both update
  Out[threadIdx.x] += curand_uniform(&Own[threadIdx.x]);
}

struct Sample { float In, Out; };
__global__ void otherField(Sample *All, int Count) {
  float Sum = 0;
  for (int I = 0; I < Count; ++I) {
    const Sample Each = All[I];
    Sum += Each.In;
  }
  All[threadIdx.x].Out = Sum;
}
__global__ void anyWinner(const int *Keys, int *Winner) {
  if (Keys[threadIdx.x] < 0 && *Winner == -1)
    *Winner = threadIdx.x;
}
void benign(Sample *All, int *Keys, int *Winner) {
  otherField<<<1, 64>>>(All, 64);
  anyWinner<<<1, 64>>>(Keys, Winner);
}

namespace cg = cooperative_groups;
__global__ void oneWarpOfEachBlock(int *Total) {
  cg::thread_block_tile<32> Warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (Warp.meta_group_rank() == 0 && Warp.thread_rank() == 0)
    *Total += 1; // finds: of block 1
}
__global__ void partsOfOneWarp(int *Counts) {
  cg::thread_block_tile<32> Warp = cg::tiled_partition<32>(cg::this_thread_block());
  cg::thread_block_tile<8> Part = cg::tiled_partition<8>(Warp);
  if (Part.thread_rank() == 0)
    Counts[threadIdx.x / 32 * 4 - Part.meta_group_rank() + 3] += 1;
}
void tiles(int *Total) {
  oneWarpOfEachBlock<<<4, 128>>>(Total);
  partsOfOneWarp<<<1, 128>>>(Total);
}

__global__ void tableForEachWarp(const unsigned *Keys, int Count) {
  __shared__ int Bins[4 * 16];
  int *Own = Bins + threadIdx.x / 32 * 16;
  Own[Keys[threadIdx.x] & 15] += 1; // finds
}

__global__ void tableForEachThread(const unsigned *Keys, int Count) {
  __shared__ int Bins[128 * 16];
  for (int Index = threadIdx.x; Index < Count; Index += 128)
    Bins[threadIdx.x * 16 + (Keys[Index] & 15)] += 1;
}

void tables(const unsigned *Keys, int Count) {
  tableForEachWarp<<<1, 128>>>(Keys, Count);
  tableForEachThread<<<1, 128>>>(Keys, Count);
}
