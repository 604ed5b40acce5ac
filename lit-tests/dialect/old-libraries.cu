// RUN: cuda-lint %s
#include <cub/cub.cuh>
#if __has_include(<cufftXt.h>) && __has_include(<cusolverSp.h>)
#include <cufft.h>
#include <cusparse_v2.h>
bool unlicensed(cufftResult result) { return result == CUFFT_LICENSE_ERROR; }
cusparseStatus_t multiply(cusparseHandle_t handle) { return cusparseScsrmv(handle, 0); }
#endif
#include <thrust/functional.h>
#include <thrust/system/cuda/experimental/pinned_allocator.h>

struct Twice : thrust::unary_function<int, int> {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};
thrust::cuda::experimental::pinned_allocator<int> allocator;
cub::CountingInputIterator<int> numbers(0);
cub::TransformInputIterator<int, Twice, int *> doubled(nullptr, Twice());
__device__ int combine(int a) { return cub::Sum()(a, cub::Max()(a, thrust::identity<int>()(a))); }
