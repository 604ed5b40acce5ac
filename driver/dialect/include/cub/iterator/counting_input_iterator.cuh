// Removed in CUB 3, in favour of Thrust's.
#ifndef CUDA_LINT_CUB_ITERATOR_COUNTING_INPUT_ITERATOR_CUH
#define CUDA_LINT_CUB_ITERATOR_COUNTING_INPUT_ITERATOR_CUH
#pragma clang system_header

#if __has_include_next(<cub/iterator/counting_input_iterator.cuh>)
#include_next <cub/iterator/counting_input_iterator.cuh>
#else
#include <cub/config.cuh>
#include <thrust/iterator/counting_iterator.h>

CUB_NAMESPACE_BEGIN
template <class T, class Offset = ptrdiff_t>
using CountingInputIterator = THRUST_NS_QUALIFIER::counting_iterator<T>;
CUB_NAMESPACE_END
#endif

#endif
