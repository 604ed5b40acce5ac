// RUN: %check-rule cuda-collective-block-size %s
#include <cub/block/block_reduce.cuh>

#define SUM(...) ({ using Reduce = cub::BlockReduce<int, __VA_ARGS__>; __shared__ typename Reduce::TempStorage Storage; Reduce(Storage).Sum(1); })
struct Tuning {
  static constexpr int Threads = 128;
};
template <typename T> __global__ void larger() { SUM(T::Threads); } // finds: made for blocks of 128 threads, but the launch has 256
__global__ void smaller() { SUM(128); } // finds: this BlockReduce is made
__global__ void flat() { SUM(128); } // finds: but the launch has 32 x 4; give both the same size
__global__ void square() { SUM(32, cub::BLOCK_REDUCE_RAKING, 4); }
__global__ void chosen() {
  if (blockDim.x == 64)
    SUM(64);
  else
    SUM(128);
}
__global__ void partial() {
  using Reduce = cub::BlockReduce<int, 1024>;
  __shared__ Reduce::TempStorage Storage;
  Reduce(Storage).Sum(1, blockDim.x);
}
__global__ void unlaunched() { SUM(96); }

void launches() {
  larger<Tuning><<<1, 2 * Tuning::Threads>>>(); // note: launched here
  smaller<<<1, 64>>>();
  flat<<<1, dim3(32, 4)>>>();
  square<<<1, dim3(32, 4)>>>();
  chosen<<<1, 64>>>();
  partial<<<1, 96>>>();
}
