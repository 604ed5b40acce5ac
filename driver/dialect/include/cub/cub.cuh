// All of CUB, with the iterators that CUB 3 removed.
#ifndef CUDA_LINT_CUB_CUB_CUH
#define CUDA_LINT_CUB_CUB_CUH
#pragma clang system_header

#include_next <cub/cub.cuh>

#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>

#endif
