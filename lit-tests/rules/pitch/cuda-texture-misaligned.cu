// RUN: %check-rule cuda-texture-misaligned %s
#include "../Inputs/Host.h"

template <class T> cudaResourceDesc rows(T *start, size_t pitch) {
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypePitch2D;
  r.res.pitch2D.devPtr = start;
  r.res.pitch2D.pitchInBytes = pitch;
  return r;
}
#define CREATE(r) cudaCreateTextureObject(t, &r, how, nullptr)

void dense(cudaTextureObject_t *t, const cudaTextureDesc *how, int width) {
  float *d = deviceArray<float>(1 << 20);
  cudaResourceDesc odd = rows(d, 1000), even = rows(d, 1024), unknown = rows(d, width * 4);
  CREATE(odd); // finds
  // says: the texture's pitch, 1000 bytes, is not a multiple of 32
  // remedy: allocate with cudaMallocPitch, and give the pitch that it returns
  CREATE(even);
  CREATE(unknown);
}

struct Image {
  float *pixels;
  size_t pitch, width;
  explicit Image(size_t width) : width(width) { cudaMallocPitch(&pixels, &pitch, width * 4, 8); }
};
void pitched(cudaTextureObject_t *t, const cudaTextureDesc *how, int width) {
  Image image(width);
  cudaResourceDesc right = rows(image.pixels, image.pitch), wrong = rows(image.pixels, image.width * 4);
  CREATE(right);
  CREATE(wrong); // finds
  // says: the texture's pitch is the width of a row, not the pitch of the allocation
  // remedy: give the texture 'pitch' from the allocation
}

void linear(cudaTextureObject_t *t, const cudaTextureDesc *how) {
  float *d = deviceArray<float>(1024);
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypeLinear;
  r.res.linear.devPtr = d + 128;
  CREATE(r);
  r.res.linear.devPtr = d + 3;
  CREATE(r); // finds
  // says: the texture starts 12 bytes into its allocation, which is not a multiple of 256
  // remedy: start the texture at the allocation's start, and add the offset when fetching
}
