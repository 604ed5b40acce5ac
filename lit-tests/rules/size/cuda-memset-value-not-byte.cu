// RUN: %check-rule cuda-memset-value-not-byte %s
#include "../Inputs/Host.h"
#include <cfloat>
#include <climits>
#include <cuda.h>

void floatOne(float *d, int n) {
  cudaMemset(d, 1.0f, n * sizeof(float)); // finds
  // says: cudaMemset sets single bytes, so no element gets the value '1.0f'
  // remedy: fill 'd' with a kernel
}

void fraction(double *d, cudaStream_t s) {
  CHECK(cudaMemsetAsync(d, 0.5, sizeof(double), s)); // finds
}

void wideIntegers(int *d, size_t pitch) {
  cudaMemset(d, INT_MAX, 256);          // finds
  cudaMemset2D(d, pitch, 1000, 256, 8); // finds
}

template <class T> void fill(T *d, T value, int n) {
  cudaMemset(d, value, n * sizeof(T)); // finds
}
void throughTemplate(float *d) { fill(d, 100000.0f, 64); }

// Correct.

void bytePatterns(int *d, float *f, bool *flags, int unknown) {
  cudaMemset(d, 0, 256);
  cudaMemset(d, -1, 256);
  cudaMemset(d, 0xff, 256);
  cudaMemset(d, 0x7f, 256);
  cudaMemset(f, 0.0f, 256);
  cudaMemset(flags, true, 64);
  cudaMemset(d, unknown, 256);
}

void everyByteAlike(unsigned *d) {
  cudaMemset(d, 0xffffffff, 256);
  cudaMemset(d, 0x3f3f3f3f, 256);
}

void wordFill(CUdeviceptr d) { cuMemsetD32(d, 0x3f800000, 64); }
