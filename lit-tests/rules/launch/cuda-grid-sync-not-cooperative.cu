// RUN: %check-rule cuda-grid-sync-not-cooperative %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void wait(const cg::grid_group &Grid) { cg::sync(Grid); } // note
__global__ void direct() { cg::this_grid().sync(); }
__global__ void throughHelper() { wait(cg::this_grid()); } // note: called from
__global__ void onlyRanks(int *Out) { Out[cg::this_grid().thread_rank()] = 0; }
__global__ void onlyBlock() { cg::this_thread_block().sync(); }
template <bool Whole> __global__ void either() {
  if (Whole)
    cg::this_grid().sync();
}

void launches(int *Out) {
  direct<<<4, 32>>>();                              // finds
  // says: 'direct' synchronises the whole grid, which aborts it under an ordinary launch
  // remedy: launch 'direct' with cudaLaunchCooperativeKernel
  throughHelper<<<4, 32>>>();                       // finds
  cudaLaunchKernel((void *)direct, 4, 32, nullptr); // finds
  either<true><<<4, 32>>>();                        // finds
  either<false><<<4, 32>>>();
  onlyRanks<<<4, 32>>>(Out);
  onlyBlock<<<4, 32>>>();
  cudaLaunchCooperativeKernel((void *)direct, 4, 32, nullptr);
}
