// RUN: %check-rule cuda-data-race,cuda-missing-barrier %s

// Its rank suits any block, so nothing says that it has rows.
__global__ void flattens(int *next, int *out) {
  __shared__ int base;
  if (threadIdx.x == 0)
    base = atomicAdd(next, 256);
  __syncthreads();
  out[threadIdx.y * blockDim.x + threadIdx.x] = base;
}

__global__ void hasRows(int *next, int *out, int width) {
  __shared__ int base;
  if (threadIdx.x == 0)
    base = atomicAdd(next, 256); // finds
  __syncthreads();
  out[threadIdx.y * width + threadIdx.x] = base;
}

__global__ void overBatches(float *sums, const float *in, int rows, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i / width % rows * width + i % width] += in[i]; // finds
}
__global__ void oneBatch(float *sums, const float *in, int rows, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i / width % rows * width + i % width] += in[i];
}
void launch(float *sums, const float *in) {
  overBatches<<<4 * 16 * 2, 256>>>(sums, in, 16, 512);
  oneBatch<<<16 * 2, 256>>>(sums, in, 16, 512);
}

// The caller keeps the count within a row.
__global__ void rowOfEachWarp(float *out, int count) {
  __shared__ float rows[4][9];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane < count)
    rows[warp][lane] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = rows[warp][0];
}
int countElsewhere();
void launchRows(float *out) {
  rowOfEachWarp<<<1, 128>>>(out, countElsewhere());
}
