// RUN: %check-rule cuda-copy-past-allocation %s
#include "../Inputs/Host.h"
#include <vector>

void pastDestination(const float *h) {
  float *d;
  cudaMalloc(&d, 100 * sizeof(float));                           // note
  cudaMemcpy(d, h, 128 * sizeof(float), cudaMemcpyHostToDevice); // finds
  // says: cudaMemcpy runs past the end of 'd': it writes 128 floats where 100 are left
  // remedy: reduce '128 * sizeof(float)' to what 'd' holds, or make the buffer larger
}

void pastSource(int *d) {
  int h[10] = {};
  CHECK(cudaMemcpy(d, h, 16 * sizeof(int), cudaMemcpyHostToDevice)); // finds
}

void intoScalar(const float *d) {
  float sum;
  cudaMemcpy(&sum, d, 32 * sizeof(float), cudaMemcpyDeviceToHost); // finds
  // says: cudaMemcpy runs past the end of '&sum': it writes 32 floats where 1 is left
  // remedy: reduce '32 * sizeof(float)' to what '&sum' holds, or make the buffer larger
}

void oneMore(int *h, int rows) {
  int *offsets = deviceArray<int>(rows);
  cudaMemcpy(offsets, h, (rows + 1) * sizeof(int), cudaMemcpyHostToDevice); // finds
  // says: cudaMemcpy runs past the end of 'offsets' by 1 int
  // remedy: reduce '(rows + 1) * sizeof(int)' to what 'offsets' holds, or make the buffer larger
}

void offsetWithFullSize(int n) {
  float *d = deviceArray<float>(n);
  cudaMemset(d + 1, 0, n * sizeof(float)); // finds
  // says: cudaMemset runs past the end of 'd + 1' by 1 float
  // remedy: reduce 'n * sizeof(float)' to what is left after the offset, or make the buffer larger
}

void shortVector(const float *d) {
  std::vector<float> h(10);
  cudaMemcpy(h.data(), d, 20 * sizeof(float), cudaMemcpyDeviceToHost); // finds
}

struct Layer {
  float *weights = deviceArray<float>(64 * 32), *biases = deviceArray<float>(32);
  void load(const float *w, const float *b) {
    cudaMemcpy(weights, w, 64 * 32 * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(biases, b, 64 * 32 * sizeof(float), cudaMemcpyHostToDevice); // finds
  }
};
void pastedSize(const float *w, const float *b) { Layer().load(w, b); }

// Correct.

void exactAndPartial(float *h, int n, int m) {
  float *d = deviceArray<float>(n);
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(h, d + n - 1, sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(h, d + 1, (n - 1) * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(h, d, m * sizeof(float), cudaMemcpyDeviceToHost);
}

void lastChunkIsShorter(const char *h) {
  char *d = deviceArray<char>(1000);
  for (int at = 0; at < 1000; at += 300)
    cudaMemcpy(d + at, h + at, 1000 - at < 300 ? 1000 - at : 300, cudaMemcpyHostToDevice);
}

void grownFirst(const float *d) {
  std::vector<float> h(10);
  h.resize(20);
  cudaMemcpy(h.data(), d, 20 * sizeof(float), cudaMemcpyDeviceToHost);
}

void fromFirstElementOrMember(float *d) {
  float h[4][4] = {};
  cudaMemcpy(d, &h[0][0], sizeof h, cudaMemcpyHostToDevice);
  float3 v = {};
  cudaMemcpy(d, &v.x, sizeof v, cudaMemcpyHostToDevice);
}

// A size that a branch chose is judged on both ways.

void pastEitherWay(const float *h, bool isGiven, int given) {
  const int n = isGiven ? given : 40;
  float *d = deviceArray<float>(2 * n);
  cudaMemcpy(d, h, 3 * n * sizeof(float), cudaMemcpyHostToDevice); // finds
  // says: cudaMemcpy runs past the end of 'd'
  // remedy: reduce '3 * n * sizeof(float)' to what 'd' holds, or make the buffer larger
}

void fitsEitherWay(const float *h, bool isPadded, int n) {
  const int padding = isPadded ? 8 : 0;
  float *d = deviceArray<float>(n + padding);
  cudaMemcpy(d, h, (n + (isPadded ? 4 : 0)) * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(d + n, 0, padding * sizeof(float));
}
