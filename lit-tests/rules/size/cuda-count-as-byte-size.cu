// RUN: %check-rule cuda-count-as-byte-size %s
#include "../Inputs/Host.h"
#include <vector>

void copy(const float *h, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice); // finds
  // says: 'n' counts elements, but cudaMemcpy wants bytes
  // remedy: multiply it by sizeof(float)
}

void allocation(int n) {
  float *d;
  CHECK(cudaMalloc(&d, n)); // finds
  produce<<<(n + 255) / 256, 256>>>(d, n);
}

void vectorSize(double *d, const std::vector<double> &h) {
  cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice); // finds
}

void constantCount(float *d) {
  const int N = 1024;
  float h[N];
  cudaMemcpy(h, d, N, cudaMemcpyDeviceToHost); // finds
}

template <class T> struct Array {
  T *data;
  size_t count;
  explicit Array(size_t n) : data(deviceArray<T>(n)), count(n) {}
  void clear() { cudaMemset(data, 0, count); } // finds
};
void member(int rows, int columns) { Array<int>(rows * columns).clear(); }

// Correct.

void alreadyBytes(const float *h, size_t size) {
  float *d;
  cudaMalloc(&d, size);
  cudaMemcpy(d, h, size, cudaMemcpyHostToDevice);
  produce<<<64, 256>>>(d, size / sizeof(float));
}

void literalElementSize(const float *h, int n) {
  float *d = deviceArray<float>(n);
  cudaMemcpy(d, h, n * 4, cudaMemcpyHostToDevice);
  cudaMemset(d, 0, n << 2);
}

void byteElements(const std::vector<unsigned char> &h) {
  unsigned char *d = deviceArray<unsigned char>(h.size());
  cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice);
}

void partOfTheBuffer(float *h) {
  float *d = deviceArray<float>(1024);
  cudaMemcpy(h, d, 256 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(h, deviceArray<float>(4), sizeof(float), cudaMemcpyDeviceToHost);
}

void packedIntoBytes(const char *mask, int n) {
  cudaMemcpy(deviceArray<char>(n * sizeof(int)), mask, n, cudaMemcpyHostToDevice);
}

// The index has as many values as the bitmap has bytes, and the data use fewer.
__global__ void testsBits(const unsigned *bitmap, const unsigned short *keys, unsigned *out) {
  out[threadIdx.x] = bitmap[keys[threadIdx.x] / 32];
}
void bitmapInBytes(const unsigned short *keys, unsigned *out) {
  unsigned *bitmap;
  cudaMalloc(&bitmap, 2048);
  testsBits<<<1, 64>>>(bitmap, keys, out);
}

void firstQuarter(const float *from, int rows) {
  float *data;
  cudaMalloc(&data, 4 * rows * sizeof(float));
  cudaMemcpy(data, from, rows * 4, cudaMemcpyHostToDevice);
}
