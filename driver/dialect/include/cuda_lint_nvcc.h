// Makes Clang read a CUDA file the way nvcc does. Included before the file.
//
// Clang overloads functions on their execution space and nvcc does not, which
// is behind most of the code that only nvcc accepts. So every function but a
// kernel is parsed as a host function, and the qualifiers become annotations
// that cuda-lint turns back into attributes afterwards. That also lets the
// toolkit's own declarations be used in place of Clang's copies.
#ifndef CUDA_LINT_NVCC_H
#define CUDA_LINT_NVCC_H
#pragma clang system_header

// Libraries take this macro as leave to overload on the execution space.
#undef __CUDA__

// Without an architecture the toolkit declares the functions of all of them.
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDA_ARCH__

// It would bring in <functional>, which only nvcc's own code needs.
#pragma push_macro("__CUDACC_EXTENDED_LAMBDA__")
#undef __CUDACC_EXTENDED_LAMBDA__

typedef void __cuda_lint_dialect;

#define __NV_NO_HOST_COMPILER_CHECK 1
#define _ALLOW_UNSUPPORTED_LIBCPP 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_config.h>
#include <crt/host_defines.h>

#undef __host__
#undef __device__
#undef __constant__
#undef __managed__
#undef __shared__
#define __host__ __attribute__((annotate("cuda-host")))
#define __device__ __attribute__((annotate("cuda-device")))
#define __constant__ __attribute__((annotate("cuda-constant")))
#define __managed__ __device__ __attribute__((annotate("cuda-managed")))
#if __has_attribute(cuda_lint_shared)
#define __shared__ __attribute__((cuda_lint_shared, annotate("cuda-shared")))
#else
// Like __shared__, thread_local implies static and combines with extern.
#define __shared__ __attribute__((annotate("cuda-shared"))) thread_local
#endif

#undef __block_size__
#undef __cluster_dims__
#undef __device_builtin__
#undef __cudart_builtin__
#undef __grid_constant__
#define __cuda_lint_extents(...) __VA_OPT__(, ) __VA_ARGS__
#define __cluster_dims__(...)                                                  \
  __attribute__((                                                              \
      annotate("cuda-cluster-size" __cuda_lint_extents(__VA_ARGS__))))
#define __block_size__(block, ...)                                             \
  __attribute__((                                                              \
      annotate("cuda-block-size" __cuda_lint_extents block) __VA_OPT__(        \
          ,                                                                    \
          annotate(                                                            \
              "cuda-cluster-size-of-grid" __cuda_lint_extents __VA_ARGS__))))
#define __device_builtin__
#define __cudart_builtin__
#define __grid_constant__

// A keyword of nvcc's, and also the name of an attribute of GCC's. Clang reads
// it both ways.
#undef __noinline__

#include "cuda_lint_types.h"

// The toolkit redeclares parts of <cmath> without their constexpr.
#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
namespace __cuda_lint_std {
using namespace std;
}
#define std __cuda_lint_std
#include <crt/common_functions.h>
#undef std
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#include "cuda_lint_runtime.h"

#include "cuda_lint_builtins.h"

// Now a string that says not to use it; once a number.
#undef __CUDACC_VER__
#define __CUDACC_VER__                                                         \
  (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)

// In clangd, or clang-tidy without the plugin, nothing keeps PTX from being
// checked against the host's instruction set.
#if !__has_attribute(cuda_lint_shared)
#define asm(...) __asm__("")
#define volatile(...) ("")
#define __volatile__(...) ("")
#endif

#pragma pop_macro("__CUDACC_EXTENDED_LAMBDA__")
#pragma pop_macro("__CUDA_ARCH__")

#endif
