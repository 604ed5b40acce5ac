// RUN: %check-rule cuda-uninitialised-shared %s
// No size is known here, but a guard shows that the last block may be partial.

#define INDEX (int(blockIdx.x * blockDim.x + threadIdx.x))

static __device__ void total(float *sums, float *out) {
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half]; // finds: before any thread has written it
    __syncthreads();
  }
  if (threadIdx.x == 0)
    out[blockIdx.x] = sums[0];
}
__global__ void returnsFirst(const float *in, float *out, int n) {
  __shared__ float sums[256];
  if (INDEX >= n) // note: in the last block, this test can keep thread 255 from its write
    return;
  sums[threadIdx.x] = in[INDEX];
  total(sums, out);
}

__global__ void reverses(const float *in, float *out, int n) {
  __shared__ float tile[256];
  if (INDEX < n)
    tile[threadIdx.x] = in[INDEX];
  __syncthreads();
  if (INDEX < n)
    out[INDEX] = tile[blockDim.x - 1 - threadIdx.x]; // finds
}

#define MIRROR(Name, Size, Before, Otherwise)                                  \
  __global__ void Name(const float *in, float *out, int n) {                   \
    __shared__ float tile[256];                                                \
    Before;                                                                    \
    if (INDEX < (Size))                                                        \
      tile[threadIdx.x] = in[INDEX];                                           \
    else                                                                       \
      Otherwise;                                                               \
    __syncthreads();                                                           \
    out[INDEX] = tile[blockDim.x - 1 - threadIdx.x];                           \
  }
MIRROR(clearsFirst, n, tile[threadIdx.x] = 0, )
MIRROR(pads, n, , tile[threadIdx.x] = 0)
MIRROR(wholeBlocks, n * 256, , )
MIRROR(asserts, n, if (n % 256) __trap(), )
MIRROR(hostChecks, n, , )
MIRROR(hostDivides, n, , )
void launch(const float *in, float *out, int n) {
  hostDivides<<<n / 256, 256>>>(in, out, n);
  if (n % 256 == 0)
    hostChecks<<<(n + 255) / 256, 256>>>(in, out, n);
}

__global__ void guardsTheRead(const float *in, float *out, int n) {
  __shared__ float tile[256];
  if (INDEX < n)
    tile[threadIdx.x] = in[INDEX];
  __syncthreads();
  if (INDEX + 1 < n && threadIdx.x + 1 < blockDim.x)
    out[INDEX] = tile[threadIdx.x + 1];
}

__global__ void dropsTheValue(const float *in, float *out, int n) {
  __shared__ float tile[256];
  if (INDEX < n)
    tile[threadIdx.x] = in[INDEX];
  __syncthreads();
  const float own = tile[threadIdx.x];
  if (INDEX < n)
    out[INDEX] = own;
}
