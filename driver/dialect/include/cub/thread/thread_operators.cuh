// CUB's operators and helpers, with those that CUB 3 removed.
#ifndef CUDA_LINT_CUB_THREAD_THREAD_OPERATORS_CUH
#define CUDA_LINT_CUB_THREAD_THREAD_OPERATORS_CUH
#pragma clang system_header

#include_next <cub/thread/thread_operators.cuh>
#include <cub/version.cuh>

#if CUB_VERSION >= 300000
#include <cuda/functional>
#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
unsigned LaneId();
void CTA_SYNC();
void WARP_SYNC(unsigned);
unsigned WarpId();
unsigned LaneMaskLt();
unsigned LaneMaskLe();
unsigned LaneMaskGt();
unsigned LaneMaskGe();
CUB_NAMESPACE_END

#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#endif

#endif
