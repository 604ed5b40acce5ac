// Removed in Thrust 2.1.
#ifndef CUDA_LINT_THRUST_SYSTEM_CUDA_EXPERIMENTAL_PINNED_ALLOCATOR_H
#define CUDA_LINT_THRUST_SYSTEM_CUDA_EXPERIMENTAL_PINNED_ALLOCATOR_H
#pragma clang system_header

#include <memory>
#include <thrust/detail/config.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {
namespace experimental {
template <class T> struct pinned_allocator : std::allocator<T> {
  template <class U> struct rebind {
    typedef pinned_allocator<U> other;
  };
  pinned_allocator();
  template <class U> pinned_allocator(const pinned_allocator<U> &);
};
} // namespace experimental
} // namespace cuda
} // namespace system
namespace cuda {
namespace experimental = system::cuda::experimental;
}
THRUST_NAMESPACE_END

#endif
