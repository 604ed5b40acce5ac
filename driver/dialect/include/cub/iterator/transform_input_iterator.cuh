// Removed in CUB 3, in favour of Thrust's.
#ifndef CUDA_LINT_CUB_ITERATOR_TRANSFORM_INPUT_ITERATOR_CUH
#define CUDA_LINT_CUB_ITERATOR_TRANSFORM_INPUT_ITERATOR_CUH
#pragma clang system_header

#if __has_include_next(<cub/iterator/transform_input_iterator.cuh>)
#include_next <cub/iterator/transform_input_iterator.cuh>
#else
#include <cub/config.cuh>
#include <thrust/iterator/transform_iterator.h>

CUB_NAMESPACE_BEGIN
template <class T, class Convert, class Input, class Offset = ptrdiff_t>
using TransformInputIterator =
    THRUST_NS_QUALIFIER::transform_iterator<Convert, Input, T, T>;
CUB_NAMESPACE_END
#endif

#endif
