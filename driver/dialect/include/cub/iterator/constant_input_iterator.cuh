// Removed in CUB 3, in favour of Thrust's.
#ifndef CUDA_LINT_CUB_ITERATOR_CONSTANT_INPUT_ITERATOR_CUH
#define CUDA_LINT_CUB_ITERATOR_CONSTANT_INPUT_ITERATOR_CUH
#pragma clang system_header

#if __has_include_next(<cub/iterator/constant_input_iterator.cuh>)
#include_next <cub/iterator/constant_input_iterator.cuh>
#else
#include <cub/config.cuh>
#include <thrust/iterator/constant_iterator.h>

CUB_NAMESPACE_BEGIN
template <class T, class Offset = ptrdiff_t>
using ConstantInputIterator = THRUST_NS_QUALIFIER::constant_iterator<T>;
CUB_NAMESPACE_END
#endif

#endif
