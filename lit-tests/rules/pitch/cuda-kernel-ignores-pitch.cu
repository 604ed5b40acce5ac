// RUN: %check-rule cuda-kernel-ignores-pitch %s
#include "../Inputs/Host.h"

struct Field { float *data; size_t pitch; int width; };
static Field makeField(int width, int height) {
  Field f;
  f.width = width;
  cudaMallocPitch(&f.data, &f.pitch, width * sizeof(float), height);
  return f;
}

__global__ void dense(float *image, int width) {
  int x = threadIdx.x, y = blockIdx.x;
  image[y * width + x] = 1; // note
}
void stridesByWidth(int w, int h) {
  Field f = makeField(w, h);
  dense<<<h, w>>>(f.data, w); // finds
  // says: 'f.data' has padded rows, but kernel 'dense' steps from row to row by the width
  // remedy: pass 'f.pitch' from the allocation, and step by that many bytes on a char pointer
}

__global__ void hasThePitch(Field f) {
  f.data[blockIdx.x * f.width + threadIdx.x] = 1; // note
}
void pitchPassedButUnused() { hasThePitch<<<50, 50>>>(makeField(50, 50)); } // finds
// says: a pointer inside 'makeField(50, 50)' has padded rows, but kernel 'hasThePitch' steps from row to row by the width
// remedy: pass 'f.pitch' from the allocation, and step by that many bytes on a char pointer

__global__ void byteRows(float *image, size_t step) {
  float *row = (float *)((char *)image + blockIdx.x * step);
  row[threadIdx.x] = 1; // note
}
void rowWidthForPitch(int w, int h) {
  Field f = makeField(w, h);
  byteRows<<<h, w>>>(f.data, w * sizeof(float)); // finds
}

// Correct.

__global__ void strided(float *image, int stride) { image[blockIdx.x * stride + threadIdx.x] = 1; }
void pitchInElements(int w, int h) {
  Field f = makeField(w, h);
  strided<<<h, w>>>(f.data, f.pitch / sizeof(float));
}
void denseAllocation(int w, int h) { strided<<<h, w>>>(deviceArray<float>(w * h), w); }
void singleRow(int w) { strided<<<1, w>>>(makeField(w, 1).data, w); }

__global__ void pack(Field from, float *to) {
  const float *row = (const float *)((const char *)from.data + blockIdx.x * from.pitch);
  to[blockIdx.x * from.width + threadIdx.x] = row[threadIdx.x];
}
void widthOnlyForTheDenseSide() { pack<<<50, 50>>>(makeField(50, 50), deviceArray<float>(2500)); }

void coversThePaddingToo() {
  Field f = makeField(50, 50);
  produce<<<64, 256>>>(f.data, f.pitch / sizeof(float) * 50);
}
