// RUN: %check-rule cuda-memcpy-on-symbol %s
// nvcc does not overload on the execution space, and supplies names unasked.

__device__ int table[4];
__managed__ int counter;

struct Point {
  float x;
  __host__ __device__ Point() : x(0) {}
  __host__ __device__ float length() const;
  __device__ Point(const Point &) = default;
};
float Point::length() const { return x; }

int hostOnly();
__host__ __device__ int either() { return hostOnly(); }
__device__ short deviceOnly() { return 1; }

__global__ void child() {}
__global__ void kernel(unsigned *out) {
  __shared__ Point points[4];
  extern __shared__ int sized[8];
  __shared__ alignas(16) float aligned[4];
  float *__shared__ pointer;
  auto first = [] { return points[0].x; };
  const auto thread = threadIdx;
  __stcs(out, __ldca(out) + thread.x + counter + first());
  __nv_atomic_fetch_add(out, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  child<<<1, 1>>>();
}

void *operator new(size_t bytes) { return malloc(bytes); }

#if !__CUDACC__ || !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 12
#error not nvcc
#endif

void upload(const int *from, float gain) {
  decltype(deviceOnly()) count = max(min(4L, sizeof table), 1L);
  auto onDevice = [] __device__(int) {};
  static_assert(__nv_is_extended_device_lambda_closure_type(decltype(onDevice)), "");
  static_assert(!__nv_is_extended_device_lambda_closure_type(Point), "");
  Point copy = Point();
  if (!isnan(gain) && time(nullptr) && isalpha(count))
    cudaMemcpy(table, from, 4, cudaMemcpyHostToDevice); // finds
}
