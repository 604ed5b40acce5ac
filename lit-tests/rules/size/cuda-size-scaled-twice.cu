// RUN: %check-rule cuda-size-scaled-twice %s
#include "../Inputs/Host.h"

void bytesTimesSizeof(const float *h, int n) {
  size_t bytes = n * sizeof(float);
  float *d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d, h, bytes * sizeof(float), cudaMemcpyHostToDevice); // finds
  // says: 'bytes * sizeof(float)' is multiplied by a sizeof twice
  // remedy: multiply by sizeof(float) only once
}

template <class T> void download(T *h, const T *d, size_t count) {
  CHECK(cudaMemcpy(h, d, count * sizeof(T), cudaMemcpyDeviceToHost)); // finds
}
void bytesForCount(double *h, const double *d, int n) {
  download(h, d, n * sizeof(double)); // note
}

void sizeofArray(int *d) {
  int h[16] = {};
  cudaMemcpy(d, h, sizeof h * sizeof(int), cudaMemcpyHostToDevice); // finds
}

struct Buffer {
  float *data;
  size_t size;
  explicit Buffer(int n) : size(n * sizeof(float)) { cudaMalloc(&data, size); }
  void clear() { cudaMemset(data, 0, size * sizeof(float)); } // finds
};
void member(int n) { Buffer(n).clear(); }

// Correct.

void countFromSizeof(int *d) {
  int h[16] = {};
  cudaMemcpy(d, h, sizeof h / sizeof h[0] * sizeof(int), cudaMemcpyHostToDevice);
}

void roundedUp(float **d, int n) {
  size_t bytes = n * sizeof(double);
  cudaMalloc(d, (bytes + sizeof(float) - 1) / sizeof(float) * sizeof(float));
}

void sumOfSizes(char **d, int n) { cudaMalloc(d, n * sizeof(int) + n * sizeof(float)); }

void bytesOfChar(char **d, int n) { cudaMalloc(d, n * sizeof(float) * sizeof(char)); }

void oneCounterForEachBit(int **d) { cudaMalloc(d, sizeof(unsigned) * 8 * sizeof(int)); }
