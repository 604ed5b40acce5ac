// RUN: %check-rule cuda-pointer-never-allocated %s
#include "../Inputs/Host.h"

void copyIntoUninitialised(const float *h) {
  float *d;                                      // note
  cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice); // finds
  // says: cudaMemcpy uses 'd', but nothing was allocated or created for it
  // remedy: allocate or create 'd' before this
}

void sameOneAllocatedTwice() {
  float *in = nullptr, *out = nullptr;
  cudaMalloc(&in, 256);
  cudaMalloc(&in, 256);
  consume<<<1, 64>>>(in, out, 64); // finds
  // says: kernel 'consume' uses 'out', but nothing was allocated or created for it
  // remedy: allocate or create 'out' before this
}

void hostSideMissing(const float *d) {
  float *h;
  CHECK(cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost)); // finds
}

struct Solver {
  float *x = nullptr, *residual = nullptr;
  Solver() { cudaMalloc(&x, 256); }
  void reset() {
    cudaMemset(x, 0, 256);
    cudaMemset(residual, 0, 256); // finds
  }
};
void memberForgotten() { Solver().reset(); }

void streamNeverCreated(float *d) {
  cudaStream_t s;
  produce<<<1, 64, 0, s>>>(d, 64); // finds
  // says: the launch uses 's', but nothing was allocated or created for it
  // remedy: allocate or create 's' before this
}

// Correct.

__global__ void optionalBias(float *out, const float *bias) {
  if (bias)
    out[threadIdx.x] += bias[threadIdx.x];
}
void nullIsAllowed(float *out) {
  float *bias = nullptr;
  optionalBias<<<1, 64>>>(out, bias);
  cudaFree(bias);
  cudaStream_t s = nullptr;
  produce<<<1, 64, 0, s>>>(out, 64);
}

void nothingToCopy(const float *h) { cudaMemcpy(nullptr, h, 0, cudaMemcpyHostToDevice); }

void allocatedElsewhere() {
  float *d;
  touchElsewhere(&d);
  produce<<<1, 64>>>(d, 64);
}

void sameFlag(bool wanted) {
  float *d = nullptr;
  if (wanted)
    cudaMalloc(&d, 256);
  if (wanted)
    cudaMemset(d, 0, 256);
}

float *setUpByAnotherFunction;
void global() { produce<<<1, 64>>>(setUpByAnotherFunction, 64); }

void byLambda() {
  float *d;
  [&] { cudaMalloc(&d, 256); }();
  cudaMemset(d, 0, 256);
}

int blocksWithWork();
void emptyInputSkipsTheLaunch(float *out) {
  const int blocks = blocksWithWork();
  if (blocks)
    consume<<<blocks, 64>>>(nullptr, out, 64);
}

void gridReadBackFromDevice(float *out, const int *wanted, bool wide) {
  int blocks;
  cudaMemcpy(&blocks, wanted, sizeof blocks, cudaMemcpyDeviceToHost);
  dim3 grid(blocks);
  if (wide)
    grid = dim3(256, (blocks + 255) / 256);
  if (blocks)
    consume<<<grid, 64>>>(nullptr, out, 64);
}

void defaultStreams(int count) {
  cudaStream_t *streams = (cudaStream_t *)malloc(count * sizeof(cudaStream_t));
  for (int i = 0; i < count; ++i)
    streams[i] = 0;
  cudaStreamSynchronize(streams[0]);
}
