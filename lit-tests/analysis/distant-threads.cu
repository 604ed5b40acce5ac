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

// It never asks for threadIdx.x, so its block is one column.
__global__ void column(float *out) {
  __shared__ float sums[1024];
  sums[threadIdx.y] = 0;
  sums[threadIdx.y] += out[threadIdx.y];
  __syncthreads();
  out[threadIdx.y] = sums[0];
}
__global__ void racyColumn(float *out) {
  out[0] += threadIdx.y; // finds
}

__global__ void strided(float *data, int blockStride, int rowStride) {
  for (int row = 0; row < 4; ++row)
    data[blockIdx.x * blockStride + row * rowStride + threadIdx.x] += 1;
}
void launchStrided(float *data, int blocks, int blockStride, int rowStride) {
  strided<<<blocks, 32>>>(data, blockStride, rowStride);
}

#include <cooperative_groups.h>
__global__ void leadersOfWarps(int *count) {
  const auto active = cooperative_groups::coalesced_threads();
  if (active.thread_rank() == 0)
    *count += 1; // finds
}
__global__ void leaderOfOneWarp(int *count) {
  const auto active = cooperative_groups::coalesced_threads();
  if (active.thread_rank() == 0)
    *count += 1;
}
void launchLeaders(int *count) {
  leadersOfWarps<<<1, 64>>>(count);
  leaderOfOneWarp<<<1, 32>>>(count);
}

__global__ void linear(float *out, int n) {
  __shared__ float own[1024];
  own[threadIdx.x] += n;
  out[blockIdx.x * blockDim.x + threadIdx.x] += own[threadIdx.x];
}
void givenShape(const dim3 &grid, const dim3 &block, float *out, int n) {
  linear<<<grid, block>>>(out, n);
}

__global__ void firstStores(float *total, float part) {
  const float sum = *total + part;
  if (threadIdx.x == 0)
    *total = sum;
}
__global__ void allUse(float *total, float *out, float part) {
  const float sum = *total + part;
  out[threadIdx.x] = sum;
  if (threadIdx.x == 0)
    *total = sum; // finds
}

__global__ void stopsEarly(int *failed, int *out) {
  if (threadIdx.x == 0) {
    *failed = 1;
    return;
  }
  if (!*failed)
    out[threadIdx.x] = 1;
}
__global__ void waitsForNothing(int *ready, int *out) {
  if (threadIdx.x == 0) {
    *ready = 1;
    return;
  }
  if (*ready) // finds
    out[threadIdx.x] = 1;
}

__global__ void reducesEachRow(float *out) {
  __shared__ float all[1024];
  float *row = all + threadIdx.y * blockDim.x;
  row[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 64)
    row[threadIdx.x] += row[threadIdx.x + 64];
}

__global__ void ownsOneRange(unsigned *count, unsigned special) {
  if (special - threadIdx.x * 16 < 16u)
    *count += 1;
}

struct Plan {
  int threads;
};
void *makePlan() { return new Plan{1}; }
__global__ void sumsAlone(int *count) { *count += 1; }
void runPlan(void *plan, int *count) {
  sumsAlone<<<1, static_cast<Plan *>(plan)->threads>>>(count);
}

void shapeElsewhere(int *extents);
__global__ void oneRow(float *out, const float *in) {
  __shared__ float value;
  if (threadIdx.x == 0)
    value = in[threadIdx.y];
  __syncthreads();
  out[threadIdx.y * 100 + threadIdx.x] = value;
}
void testsTheRows(float *out, const float *in) {
  int extents[3];
  shapeElsewhere(extents);
  if (extents[1] == 1)
    oneRow<<<1, dim3(extents[0], extents[1])>>>(out, in);
}

__global__ void allStoreTheSame(const int *starts, int *out, int count) {
  __shared__ int sector[64], limit;
  sector[threadIdx.x] = blockIdx.x;
  if (sector[threadIdx.x] < count) {
    limit = starts[sector[threadIdx.x]];
    out[blockIdx.x * 64 + threadIdx.x] = limit;
  }
}

__global__ void readsItsMember(float *out, int width) {
  __shared__ struct {
    float results[32], next[64];
  } stage;
  if (threadIdx.x < 32)
    stage.results[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < width)
    out[threadIdx.x] = stage.results[threadIdx.x];
  stage.next[threadIdx.x] = 0;
}
int widthElsewhere();
void launchShared(const int *starts, int *out, float *values) {
  allStoreTheSame<<<4, 64>>>(starts, out, widthElsewhere());
  readsItsMember<<<1, 64>>>(values, widthElsewhere());
}

__global__ void twoParts(float *out, int length) {
  extern __shared__ float whole[];
  float *first = whole, *second = whole + 100;
  for (int k = threadIdx.x; k < length; k += 64)
    first[k] = second[k];
}
void launchParts(float *out) { twoParts<<<1, 64, 800>>>(out, widthElsewhere()); }
