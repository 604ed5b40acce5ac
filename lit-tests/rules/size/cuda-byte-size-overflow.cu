// RUN: %check-rule cuda-byte-size-overflow %s
#include "../Inputs/Host.h"

void productOfInts(float **d) {
  int rows = 50000, columns = 50000;
  cudaMalloc(d, rows * columns * sizeof(float)); // finds
  // says: 'rows * columns * sizeof(float)' has overflowed 32 bits before cudaMalloc gets it
  // remedy: cast 'rows' to a 64-bit type before multiplying
}

void storedInInt(double **d) {
  const int n = 1 << 29;
  int bytes = n * sizeof(double); // note
  CHECK(cudaMalloc(d, bytes));    // finds
}

void gigabytes(char **d) {
  unsigned count = 6;
  cudaMallocManaged(d, count * 1024 * 1024 * 1024); // finds
}

static void clearVolume(float *d, int side) {
  cudaMemset(d, 0, side * side * side * 4); // finds
}
void throughHelper(float *d) { clearVolume(d, 1024); }

// Correct.

void widenedFirst(float **d) {
  int rows = 50000, columns = 50000;
  cudaMalloc(d, sizeof(float) * rows * columns);
  cudaMalloc(d + 1, (size_t)rows * columns * sizeof(float));
  cudaMalloc(d + 2, 6ull << 30);
}

void onlyTheWideProductIsLarge(double **d) {
  int n = 1 << 30;
  cudaMalloc(d, n * sizeof(double));
}

void fitsUnsigned(char **d) { cudaMalloc(d, 3u * 1024 * 1024 * 1024); }

void unknownSizes(float **d, int rows, int columns) { cudaMalloc(d, rows * columns * sizeof(float)); }
