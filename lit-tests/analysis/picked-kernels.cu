// RUN: %check-rule cuda-data-race %s
// A kernel that branches pick is judged under the launch's block.

template <int Step> __global__ void oneRow(float *data, int width) {
  __shared__ float cache[32];
  cache[threadIdx.x] = data[threadIdx.y * width + threadIdx.x * Step];
  __syncthreads();
  data[threadIdx.y * width + threadIdx.x] = cache[31 - threadIdx.x];
}
template <int Step> __global__ void twoRows(float *data, int width) {
  __shared__ float cache[32];
  cache[threadIdx.x] = data[threadIdx.y * width + threadIdx.x * Step]; // finds
  __syncthreads();
  data[threadIdx.y * width + threadIdx.x] = cache[31 - threadIdx.x];
}

using Kernel = void (*)(float *, int);
Kernel pick(bool wide) {
  if (wide)
    return oneRow<2>;
  return oneRow<1>;
}
void run(float *data, int width, bool wide) {
  pick(wide)<<<1, 32>>>(data, width);
  (wide ? twoRows<2> : twoRows<1>)<<<1, dim3(32, 2)>>>(data, width);
}
