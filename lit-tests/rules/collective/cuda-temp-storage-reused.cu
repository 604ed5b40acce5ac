// RUN: %check-rule cuda-temp-storage-reused %s
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

using Reduce = cub::BlockReduce<int, 128>;
using Scan = cub::BlockScan<int, 128>;

template <typename Collective> __device__ int total(typename Collective::TempStorage &Storage, int Value) {
  return Collective(Storage).Sum(Value); // finds
  // says: 'Shared' is used again while other warps may still be in the previous collective
  // remedy: put __syncthreads() between the two uses of 'Shared'
}
__global__ void twice(int *Out) {
  __shared__ Reduce::TempStorage Shared;
  const int Sum = total<Reduce>(Shared, 1) + total<Reduce>(Shared, 2);
  if (threadIdx.x == 0)
    *Out = Sum;
}
__global__ void inUnion(int *Data) {
  using Load = cub::BlockLoad<int, 128, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage ToLoad;
    Scan::TempStorage ToScan;
  } Shared;
  int Items[2];
  Load(Shared.ToLoad).Load(Data, Items); // note: it was last used here
  Scan(Shared.ToScan).InclusiveSum(Items, Items); // finds
  // says: 'Shared' is used again while other warps may still be in the previous collective
  // remedy: put __syncthreads() between the two uses of 'Shared'
}
__global__ void inLoop(int *Data, int Rounds) {
  __shared__ Scan::TempStorage Shared;
  Scan Own(Shared);
  for (int Round = 0; Round < Rounds; ++Round)
    Own.InclusiveSum(Round, Data[threadIdx.x]); // finds // note: the same call used it before
}
__global__ void correct(int *Data, int Rounds, bool Flag) {
  using Load = cub::BlockLoad<int, 128, 2>;
  __shared__ union {
    Load::TempStorage ToLoad;
    Reduce::TempStorage ToReduce[2];
  } Shared;
  int Items[2];
  for (int Round = 0; Round < Rounds; ++Round) {
    Load(Shared.ToLoad).Load(Data, Items);
    Reduce(Shared.ToReduce[0]).Sum(Items);
    if (Flag)
      Reduce(Shared.ToReduce[1]).Sum(1);
    else
      Reduce(Shared.ToReduce[1]).Sum(2);
    __syncthreads();
  }
}

void launches(int *Data, int Rounds, bool Flag) {
  twice<<<1, 128>>>(Data);
  inUnion<<<1, 128>>>(Data);
  inLoop<<<1, 128>>>(Data, Rounds);
  correct<<<1, 128>>>(Data, Rounds, Flag);
}
