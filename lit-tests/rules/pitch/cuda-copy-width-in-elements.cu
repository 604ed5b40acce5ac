// RUN: %check-rule cuda-copy-width-in-elements %s
#include "../Inputs/Host.h"

void upload(const float *h, int width, int height) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, width * sizeof(float), height);
  cudaMemcpy2D(d, pitch, h, width * sizeof(float), width, height, cudaMemcpyHostToDevice); // finds
  // says: the width 'width' counts elements, but cudaMemcpy2D wants bytes
  // remedy: multiply it by sizeof(float)
}

template <class T> struct Grid {
  T *cells;
  size_t pitch;
  int columns, rows;
  Grid(int c, int r) : columns(c), rows(r) { cudaMallocPitch(&cells, &pitch, c * sizeof(T), r); }
};

static void clear(Grid<double> &g) {
  CHECK(cudaMemset2D(g.cells, g.pitch, 0, g.columns, g.rows)); // finds
}
void throughMembers(int n) {
  Grid<double> g(n, n);
  clear(g);
}

void constants(int *h, cudaStream_t s) {
  const int W = 100, H = 20;
  Grid<int> g(W, H);
  cudaMemcpy2DAsync(h, W * sizeof(int), g.cells, g.pitch, W, H, cudaMemcpyDeviceToHost, s); // finds
}

// Correct.

void inBytes(const float *h, int w, int rows) {
  Grid<float> g(w, rows);
  size_t row = w * sizeof *h;
  cudaMemcpy2D(g.cells, g.pitch, h, row, row, rows, cudaMemcpyHostToDevice);
  cudaMemcpy2D(g.cells, g.pitch, h, w * 4, w * 4, rows, cudaMemcpyHostToDevice);
  cudaMemset2D(g.cells, g.pitch, 0, g.pitch, rows);
}

void bytePixels(const unsigned char *h, int w, int rows) {
  Grid<unsigned char> g(w, rows);
  cudaMemcpy2D(g.cells, g.pitch, h, w, w, rows, cudaMemcpyHostToDevice);
}

void oneColumn(float *h) {
  Grid<float> g(4, 100);
  cudaMemcpy2D(h, sizeof(float), g.cells, g.pitch, sizeof(float), 100, cudaMemcpyDeviceToHost);
}

void aQuarterOfEachRow(float *h) {
  Grid<float> g(64, 8);
  cudaMemcpy2D(h, 64, g.cells, g.pitch, 16 * sizeof(float), 8, cudaMemcpyDeviceToHost);
}
