// What nvcc knows with no declaration, and device functions that it once had.
#ifndef CUDA_LINT_BUILTINS_H
#define CUDA_LINT_BUILTINS_H
#pragma clang system_header

template <class T> struct __cuda_lint_type {
  typedef T type;
};
template <class T> using __cuda_lint_same = typename __cuda_lint_type<T>::type;

#ifndef __CUDACC_DEVICE_ATOMIC_BUILTINS__
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#endif

template <class T>
T __nv_atomic_fetch_add(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_add(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_sub(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_sub(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_and(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_and(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_or(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_or(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_xor(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_xor(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_min(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_min(T *, __cuda_lint_same<T>, int, int = 0);
template <class T>
T __nv_atomic_fetch_max(T *, __cuda_lint_same<T>, int, int = 0);
template <class T> void __nv_atomic_max(T *, __cuda_lint_same<T>, int, int = 0);
template <class T, class U> void __nv_atomic_load(T *, U *, int, int = 0);
template <class T> T __nv_atomic_load_n(T *, int, int = 0);
template <class T, class U> void __nv_atomic_store(T *, U *, int, int = 0);
template <class T>
void __nv_atomic_store_n(T *, __cuda_lint_same<T>, int, int = 0);
template <class T, class U>
void __nv_atomic_exchange(T *, U *, U *, int, int = 0);
template <class T>
T __nv_atomic_exchange_n(T *, __cuda_lint_same<T>, int, int = 0);
template <class T, class U>
bool __nv_atomic_compare_exchange(T *, U *, U *, bool, int, int, int = 0);
template <class T, class U>
bool __nv_atomic_compare_exchange_n(T *, U *, __cuda_lint_same<U>, bool, int,
                                    int, int = 0);
void __nv_atomic_thread_fence(int, int = 0);

template <class... Arguments> void __nv_tex_surf_handler(Arguments...);

// PyTorch declares this for c10::Half only under __CUDA_ARCH__, which system
// headers do not see.
template <class T, class = decltype(T::from_bits())>
__device__ T __ldg(const T *);

// A closure's type does not tell its execution space. Every closure counts as a
// __device__ one; the parser sets CUDA_LINT_CLOSURE_SPACE if that fails.
enum { __cuda_lint_device, __cuda_lint_host_device, __cuda_lint_host };
#ifndef CUDA_LINT_CLOSURE_SPACE
#define CUDA_LINT_CLOSURE_SPACE __cuda_lint_device
#endif
template <class T> constexpr bool __cuda_lint_is_closure() {
  return __builtin_memcmp(__builtin_strchr(__PRETTY_FUNCTION__, '='), "= (l",
                          4) == 0;
}
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  (CUDA_LINT_CLOSURE_SPACE == __cuda_lint_device &&                            \
   ::__cuda_lint_is_closure<__remove_cv(__VA_ARGS__)>())
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  (CUDA_LINT_CLOSURE_SPACE == __cuda_lint_host_device &&                       \
   ::__cuda_lint_is_closure<__remove_cv(__VA_ARGS__)>())
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)

// Templates, so that a function of the user's by the same name is preferred.
template <class = void> void syncthreads();
#if CUDART_VERSION >= 12000
template <class = void> float int_as_float(int);
template <class = void> int float_as_int(float);
template <class = void> float uint_as_float(unsigned);
template <class = void> unsigned float_as_uint(float);
template <class = void> float saturate(float);
template <class = void> int mul24(int, int);
template <class = void> unsigned umul24(unsigned, unsigned);
template <class T> T mulhi(T, __cuda_lint_same<T>);
template <class T> T mul64hi(T, __cuda_lint_same<T>);
template <class = void> int float2int(float, cudaRoundMode = cudaRoundZero);
template <class = void>
unsigned float2uint(float, cudaRoundMode = cudaRoundZero);
template <class = void> float int2float(int, cudaRoundMode = cudaRoundNearest);
template <class = void>
float uint2float(unsigned, cudaRoundMode = cudaRoundNearest);
#endif

#endif
