// RUN: %check-rule cuda-flat-copy-of-pitched %s
#include "../Inputs/Host.h"

void upload(const float *h, int width, int height) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, width * sizeof(float), height);               // note
  cudaMemcpy(d, h, width * height * sizeof(float), cudaMemcpyHostToDevice); // finds
  // says: 'd' has padded rows, but cudaMemcpy treats them as if they had no padding
  // remedy: use the 2D form of cudaMemcpy, with 'pitch' from the allocation
}

struct Image {
  float *pixels;
  size_t pitch;
  int width, height;
  Image(int w, int h) : width(w), height(h) {
    CHECK(cudaMallocPitch(&pixels, &pitch, w * sizeof(float), h));
  }
  size_t denseBytes() const { return sizeof(float) * width * height; }
};

void download(float *h, cudaStream_t s) {
  Image image(50, 50);
  CHECK(cudaMemcpyAsync(h, image.pixels, image.denseBytes(), cudaMemcpyDeviceToHost, s)); // finds
}

static void clear(void *memory, size_t bytes) {
  cudaMemset(memory, 0, bytes); // finds
}
void clearedThroughHelper(int w, int h) {
  Image image(w, h);
  clear(image.pixels, image.denseBytes());
}

void volume(const float *h) {
  cudaPitchedPtr p;
  cudaMalloc3D(&p, make_cudaExtent(10 * sizeof(float), 10, 10));
  cudaMemcpy(p.ptr, h, 1000 * sizeof(float), cudaMemcpyHostToDevice); // finds
  // says: 'p.ptr' has padded rows, but cudaMemcpy treats them as if they had no padding
  // remedy: use the 2D form of cudaMemcpy, with the pitch from the allocation
}

// Correct.

void twoDimensional(const float *h) {
  Image image(50, 50);
  cudaMemcpy2D(image.pixels, image.pitch, h, 200, 200, 50, cudaMemcpyHostToDevice);
  cudaMemset2D(image.pixels, image.pitch, 0, 200, 50);
}

void wholeAllocation(int w, int h) {
  Image a(w, h), b(w, h);
  cudaMemset(a.pixels, 0, a.pitch * h);
  cudaMemcpy(b.pixels, a.pixels, a.pitch * a.height, cudaMemcpyDeviceToDevice);
}

void rowByRow(const float *h) {
  Image image(50, 50);
  for (int y = 0; y < 50; ++y)
    cudaMemcpy((char *)image.pixels + y * image.pitch, h + y * 50, 200, cudaMemcpyHostToDevice);
}

void singleRow(const float *h, int w) {
  Image line(w, 1);
  cudaMemcpy(line.pixels, h, line.denseBytes(), cudaMemcpyHostToDevice);
}

void onlyWhenDense(const float *h, int w, int rows) {
  Image image(w, rows);
  if (image.pitch == w * sizeof(float))
    cudaMemcpy(image.pixels, h, image.denseBytes(), cudaMemcpyHostToDevice);
}
