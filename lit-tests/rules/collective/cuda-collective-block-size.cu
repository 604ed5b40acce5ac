// RUN: %check-rule cuda-collective-block-size %s
#include <cub/block/block_reduce.cuh>

#define SUM(...) ({ using Reduce = cub::BlockReduce<int, __VA_ARGS__>; __shared__ typename Reduce::TempStorage Storage; Reduce(Storage).Sum(1); })
struct Tuning {
  static constexpr int Threads = 128;
};
template <typename T> __global__ void larger() { SUM(T::Threads); } // finds
// says: this BlockReduce is made for blocks of 128 threads, but the launch has 256
// remedy: launch 'larger' with blocks of 128 threads, or instantiate the BlockReduce for 256
__global__ void smaller() { SUM(128); } // finds: this BlockReduce is made
__global__ void flat() { SUM(128); } // finds
// says: this BlockReduce is made for blocks of 128 threads, but the launch has 32 x 4
// remedy: launch 'flat' with blocks of 128 threads, or instantiate the BlockReduce for 32 x 4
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
