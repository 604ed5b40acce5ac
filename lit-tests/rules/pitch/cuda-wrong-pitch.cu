// RUN: %check-rule cuda-wrong-pitch %s
#include "../Inputs/Host.h"

void widthForPitch(const float *h, int width, int height) {
  float *d;
  size_t pitch, row = width * sizeof(float);
  cudaMallocPitch(&d, &pitch, row, height);                          // note
  cudaMemcpy2D(d, row, h, row, row, height, cudaMemcpyHostToDevice); // finds
  // says: 'row' is not the pitch of 'd'
  // remedy: pass 'pitch', which its allocation returned
}

template <class T> struct Plane {
  T *data;
  size_t pitch, row;
  int height;
  Plane(int w, int h) : row(w * sizeof(T)), height(h) { cudaMallocPitch(&data, &pitch, row, h); }
  void download(T *to) const {
    CHECK(cudaMemcpy2D(to, pitch, data, row, row, height, cudaMemcpyDeviceToHost)); // finds
  }
};
void swapped(float *h) { Plane<float>(50, 50).download(h); }

void devicePitchForDenseHost() {
  static float h[50][50];
  Plane<float> p(50, 50);
  cudaMemcpy2D(p.data, p.pitch, h, p.pitch, p.row, 50, cudaMemcpyHostToDevice); // finds
  // says: 'p.pitch' is not the pitch of 'h'
  // remedy: 'h' has no padding: pass the length of a row in bytes
}

void fill(cudaStream_t s) {
  Plane<int> p(50, 50);
  cudaMemset2DAsync(p.data, p.row, 0, p.row, p.height, s); // finds
}

void pitchOfAnotherBuffer() {
  Plane<char> mask(1000, 50);
  Plane<float> image(1000, 50);
  cudaMemset2D(mask.data, image.pitch, 0, mask.row, 50); // finds
}

// Correct.

void bothWays(float *h, int w, int rows) {
  Plane<float> p(w, rows);
  cudaMemcpy2D(p.data, p.pitch, h, p.row, p.row, rows, cudaMemcpyHostToDevice);
  cudaMemcpy2D(h, p.row, p.data, p.pitch, p.row, rows, cudaMemcpyDeviceToHost);
}

void likeBuffersShareAPitch(int w, int h) {
  float *a, *b;
  size_t pitch;
  cudaMallocPitch(&a, &pitch, w * sizeof(float), h);
  cudaMallocPitch(&b, &pitch, w * sizeof(float), h);
  cudaMemcpy2D(b, pitch, a, pitch, w * sizeof(float), h, cudaMemcpyDeviceToDevice);
}

void hostPaddedAlike() {
  Plane<float> p(50, 50);
  void *h = malloc(p.pitch * 50);
  cudaMemcpy2D(h, p.pitch, p.data, p.pitch, p.row, 50, cudaMemcpyDeviceToHost);
}

void everyOtherRow(float *h) {
  Plane<float> p(50, 50);
  cudaMemcpy2D(h, p.row, p.data, 2 * p.pitch, p.row, 25, cudaMemcpyDeviceToHost);
}

void keptInElements(float *h) {
  Plane<float> p(50, 50);
  int stride = p.pitch / sizeof(float);
  cudaMemcpy2D(h, p.row, p.data, stride * sizeof(float), p.row, 50, cudaMemcpyDeviceToHost);
}

void denseDeviceMemory(const float *h) {
  cudaMemcpy2D(deviceArray<float>(2500), 200, h, 200, 200, 50, cudaMemcpyHostToDevice);
}
