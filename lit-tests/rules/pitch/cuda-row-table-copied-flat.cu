// RUN: %check-rule cuda-row-table-copied-flat %s
#include "../Inputs/Host.h"
#include <vector>

static float **newRows(int rows, int columns) {
  float **table = new float *[rows];
  for (int r = 0; r < rows; ++r)
    table[r] = new float[columns];
  return table;
}

void copiedIn2D(float *d, size_t pitch, int rows, int columns) {
  float **h = newRows(rows, columns);
  size_t row = columns * sizeof(float);
  cudaMemcpy2D(d, pitch, h, row, row, rows, cudaMemcpyHostToDevice); // finds
  // says: 'h' holds pointers to rows, but it is copied as if it held their elements
  // remedy: copy each row of 'h' on its own, or keep all rows in one block
}

void copiedFlat(int n) {
  int **h = (int **)malloc(n * sizeof(int *));
  for (int r = 0; r < n; ++r)
    h[r] = (int *)malloc(n * sizeof(int));
  int *d = deviceArray<int>(n * n);
  CHECK(cudaMemcpy(d, h, n * n * sizeof(int), cudaMemcpyHostToDevice)); // finds
}

void copiedBack(const float *d) {
  float **h = newRows(8, 8);
  cudaMemcpy(h, d, 64 * sizeof(float), cudaMemcpyDeviceToHost); // finds
}

void nestedVectors(float *d) {
  std::vector<std::vector<float>> h(8, std::vector<float>(8));
  cudaMemcpy(d, h.data(), 64 * sizeof(float), cudaMemcpyHostToDevice); // finds
}

// Correct.

void trueArray(float *d, size_t pitch) {
  static float h[8][8];
  cudaMemcpy2D(d, pitch, h, sizeof h[0], sizeof h[0], 8, cudaMemcpyHostToDevice);
}

void rowByRow(float *d, int n) {
  float **h = newRows(n, n);
  for (int r = 0; r < n; ++r)
    cudaMemcpy(d + r * n, h[r], n * sizeof(float), cudaMemcpyHostToDevice);
}

void rowsOfOneBlock(float *d, int n) {
  float **h = new float *[n];
  h[0] = new float[n * n];
  for (int r = 1; r < n; ++r)
    h[r] = h[0] + r * n;
  cudaMemcpy(d, h[0], n * n * sizeof(float), cudaMemcpyHostToDevice);
}

void tableOfDevicePointers(int n) {
  float **h = new float *[n];
  for (int r = 0; r < n; ++r)
    h[r] = deviceArray<float>(n);
  cudaMemcpy(deviceArray<float *>(n), h, n * sizeof(float *), cudaMemcpyHostToDevice);
}
