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

constexpr unsigned All = 0xffffffff;
__device__ int rankAmong(unsigned Votes) { return __popc(Votes & ((1u << threadIdx.x % 32) - 1)); }

// The lanes that have found something pack it into their warp's list.
__global__ void packs(const int *Ends, const int *Keys, int *Out) {
  __shared__ int Lists[128];
  int *List = Lists + threadIdx.x / 32 * 32;
  const int Lane = threadIdx.x % 32, End = Ends[threadIdx.x / 32];
  for (int I = Lane; __any_sync(All, I < End); I += 32) {
    const bool Wanted = I < End && Keys[I] > 0;
    const unsigned Votes = __ballot_sync(All, Wanted);
    if (Wanted)
      List[rankAmong(Votes)] = I;
    if (Lane / 8 < __popc(Votes))
      atomicAdd(Out, List[Lane / 8]); // finds
  }
}

// A loop that ends by what was read before it waits for nobody.
__global__ void walksNeighboursRow(const int *Lengths, int *Out) {
  __shared__ volatile int Rows[32];
  Rows[threadIdx.x] = Lengths[threadIdx.x];
  if (Out[threadIdx.x] > 0) {
    const int Length = Rows[threadIdx.x ^ 1]; // finds
    for (int I = 0; I < Length; ++I)
      atomicAdd(Out + 32, I);
  }
}

__global__ void packsAndWaits(const int *Keys, int *Out) {
  __shared__ int List[32];
  const unsigned Votes = __ballot_sync(All, Keys[threadIdx.x] > 0);
  if (Keys[threadIdx.x] > 0)
    List[rankAmong(Votes)] = threadIdx.x;
  __syncwarp();
  if (threadIdx.x < __popc(Votes))
    Out[threadIdx.x] = List[threadIdx.x];
}

// No lane votes yes in both ballots, so the two ends do not meet.
__global__ void partitions(const int *Keys, int *Out) {
  __shared__ int List[32];
  const bool IsLow = Keys[threadIdx.x] < 100;
  const unsigned Low = __ballot_sync(All, IsLow), High = __ballot_sync(All, !IsLow);
  if (IsLow)
    List[rankAmong(Low)] = threadIdx.x;
  else
    List[31 - rankAmong(High)] = threadIdx.x;
  __syncwarp();
  Out[threadIdx.x] = List[threadIdx.x];
}

void pack(const int *Ends, const int *Keys, int *Out) {
  packs<<<1, 128>>>(Ends, Keys, Out);
  walksNeighboursRow<<<1, 32>>>(Keys, Out);
  packsAndWaits<<<1, 32>>>(Keys, Out);
  partitions<<<1, 32>>>(Keys, Out);
}
