// Thrust's function objects, with those that Thrust 3 removed.
#ifndef CUDA_LINT_THRUST_FUNCTIONAL_H
#define CUDA_LINT_THRUST_FUNCTIONAL_H
#pragma clang system_header

#include_next <thrust/functional.h>
#include <thrust/version.h>

#if THRUST_VERSION >= 300000
THRUST_NAMESPACE_BEGIN
template <class Argument, class Result> struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};
template <class T = void> struct identity : unary_function<T, T> {
  const T &operator()(const T &) const;
};
template <> struct identity<void> {
  template <class T> T &&operator()(T &&) const;
};
THRUST_NAMESPACE_END
#endif

#endif
