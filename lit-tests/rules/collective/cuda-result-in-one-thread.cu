// RUN: %check-rule cuda-result-in-one-thread %s
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>

template <int Threads> struct Row {
  static __device__ float sum(float Value) {
    using Reduce = cub::BlockReduce<float, Threads>;
    __shared__ typename Reduce::TempStorage Storage;
    return Reduce(Storage).Sum(Value); // note: the result comes from here
  }
};
__global__ void scales(float *Data) {
  Data[threadIdx.x] /= sqrtf(Row<64>::sum(Data[threadIdx.x])); // finds
  // says: thread 1 writes Data[1] from the result of a BlockReduce, which only thread 0 has
  // remedy: use the result in thread 0 alone, or pass it on through shared memory
}
__global__ void adds(float *Total) { atomicAdd(Total, Row<64>::sum(1)); } // finds
// says: thread 1 updates Total[0] from the result of a BlockReduce, which only thread 0 has
// remedy: use the result in thread 0 alone, or pass it on through shared memory
__global__ void first(float *Total) {
  const float Sum = Row<64>::sum(1);
  if (threadIdx.x == 0)
    *Total = Sum;
}
__global__ void shares(float *Data) {
  __shared__ float Total;
  const float Sum = Row<64>::sum(1);
  if (threadIdx.x == 0)
    Total = Sum;
  __syncthreads();
  Data[threadIdx.x] = threadIdx.x == 0 ? Sum : Total;
}
__global__ void warps(float *Data) {
  using Reduce = cub::WarpReduce<float>;
  __shared__ Reduce::TempStorage Storage[2];
  const float Sum = Reduce(Storage[threadIdx.x / 32]).Sum(1.0f);
  Data[threadIdx.x] = __shfl_sync(~0u, Sum, 0);
  Data[64 + threadIdx.x] = Sum; // finds
  // says: thread 1 writes Data[65] from the result of a WarpReduce, which only the first lane has
  // remedy: use the result in the first lane alone, or pass it on with a shuffle
}
__global__ void scans(int *Data) {
  using Scan = cub::BlockScan<int, 64>;
  __shared__ Scan::TempStorage Storage;
  int Before, Total;
  Scan(Storage).ExclusiveSum(1, Before, Total);
  Data[threadIdx.x] = Total;
}

void launches(float *Data, int *Counts) {
  scales<<<1, 64>>>(Data);
  adds<<<1, 64>>>(Data);
  first<<<1, 64>>>(Data);
  shares<<<1, 64>>>(Data);
  warps<<<1, 64>>>(Data);
  scans<<<1, 64>>>(Counts);
}
