// RUN: %check-rule cuda-copy-past-allocation %s
#include "../Inputs/Host.h"
#include <vector>

void pastDestination(const float *h) {
  float *d;
  cudaMalloc(&d, 100 * sizeof(float));                           // note
  cudaMemcpy(d, h, 128 * sizeof(float), cudaMemcpyHostToDevice); // finds
}

void pastSource(int *d) {
  int h[10] = {};
  CHECK(cudaMemcpy(d, h, 16 * sizeof(int), cudaMemcpyHostToDevice)); // finds
}

void intoScalar(const float *d) {
  float sum;
  cudaMemcpy(&sum, d, 32 * sizeof(float), cudaMemcpyDeviceToHost); // finds
}

void oneMore(int *h, int rows) {
  int *offsets = deviceArray<int>(rows);
  cudaMemcpy(offsets, h, (rows + 1) * sizeof(int), cudaMemcpyHostToDevice); // finds
}

void offsetWithFullSize(int n) {
  float *d = deviceArray<float>(n);
  cudaMemset(d + 1, 0, n * sizeof(float)); // finds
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
