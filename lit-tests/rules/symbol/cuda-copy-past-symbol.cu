// RUN: %check-rule cuda-copy-past-symbol %s
#include "../Inputs/Host.h"

__constant__ float filter[9];
__device__ int flag;
__device__ float *rows;
extern __constant__ float elsewhere[];

void tooMany(const float *h) {
  cudaMemcpyToSymbol(filter, h, 25 * sizeof(float)); // finds
  // says: cudaMemcpyToSymbol runs past the end of 'filter': it writes 25 floats where 9 are left
  // remedy: copy at most sizeof(filter) bytes, or make it larger
}

void widerType(const double *h, long *back) {
  CHECK(cudaMemcpyToSymbol(filter, h, 9 * sizeof(double))); // finds
  CHECK(cudaMemcpyFromSymbol(back, flag, sizeof *back));    // finds
  // says: cudaMemcpyFromSymbol runs past the end of 'flag': it reads 2 ints where 1 is left
  // remedy: copy at most sizeof(flag) bytes, or make it larger
}

void offsetPushesItOver(const float *h, cudaStream_t s) {
  cudaMemcpyToSymbolAsync(filter, h, sizeof filter, 4, cudaMemcpyHostToDevice, s); // finds
  // says: cudaMemcpyToSymbolAsync runs past the end of 'filter': it writes 9 floats where 8 are left
  // remedy: copy at most sizeof(filter) bytes less the offset, or make it larger
}

void dataIntoPointer(const float *h) {
  cudaMemcpyToSymbol(rows, h, 100 * sizeof(float)); // finds
  // says: cudaMemcpyToSymbol runs past the end of 'rows': it writes 50 elements where 1 is left
  // remedy: copy at most sizeof(rows) bytes, or make it larger
}

static void setFilter(const float *h, int side) {
  cudaMemcpyToSymbol(filter, h, side * side * sizeof(float)); // finds
}
void throughHelper(const float *h) {
  setFilter(h, 3);
  setFilter(h, 5); // note
}

// Correct.

void fits(const float *h, float *d) {
  cudaMemcpyToSymbol(filter, h, sizeof filter);
  cudaMemcpyToSymbol(filter, h, 4, 8 * sizeof(float));
  cudaMemcpyToSymbol(rows, &d, sizeof d);
}

void unknownSize(const float *h, int n) {
  cudaMemcpyToSymbol(filter, h, n * sizeof(float));
  cudaMemcpyToSymbol(elsewhere, h, 4096);
}

static void setIfSmall(const float *h, int n) {
  if (n <= 9)
    cudaMemcpyToSymbol(filter, h, n * sizeof(float));
}
void guarded(const float *h) { setIfSmall(h, 25); }
