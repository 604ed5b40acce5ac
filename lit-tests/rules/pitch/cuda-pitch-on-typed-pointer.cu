// RUN: %check-rule cuda-pitch-on-typed-pointer %s
#include "../Inputs/Host.h"

struct Surface { float *data; size_t pitch; };
static Surface makeSurface() {
  Surface s;
  CHECK(cudaMallocPitch(&s.data, &s.pitch, 50 * sizeof(float), 50));
  return s;
}

__global__ void indexed(float *image, size_t pitch) {
  image[blockIdx.x * pitch + threadIdx.x] = 0; // finds
  // says: 's.pitch' is in bytes, but it is added to a pointer to 'float', which scales it by 4
  // remedy: add it to a char pointer, and cast the sum back to 'float *'
}

__global__ void castTooLate(float *image, size_t pitch) {
  float *row = (float *)(char *)(image + blockIdx.x * pitch); // finds
  row[threadIdx.x] = 0;
}

template <class T> __device__ T *rowOf(T *base, size_t step, int y) {
  return base + y * step; // finds
}
__global__ void throughHelper(Surface s) { rowOf(s.data, s.pitch, blockIdx.x)[threadIdx.x] = 0; }

void faulty(const float *h) {
  Surface s = makeSurface();
  indexed<<<50, 50>>>(s.data, s.pitch);
  castTooLate<<<50, 50>>>(s.data, s.pitch);
  throughHelper<<<50, 50>>>(s);
  cudaMemcpy(s.data + 3 * s.pitch, h, 200, cudaMemcpyHostToDevice); // finds
}

// Correct.

__global__ void throughBytes(float *image, int pitch) {
  ((float *)((char *)image + blockIdx.x * pitch))[threadIdx.x] = 0;
}

__global__ void dividedHere(float *image, size_t pitch) {
  image[blockIdx.x * pitch / sizeof(float) + threadIdx.x] = 0;
  image[blockIdx.x * (pitch >> 2) + threadIdx.x] = 0;
}

__global__ void dividedByCaller(float *image, size_t pitch) { image[blockIdx.x * pitch + threadIdx.x] = 0; }

__global__ void dividedInPlace(float *image, size_t pitch) {
  pitch /= sizeof(float);
  image[blockIdx.x * pitch + threadIdx.x] = 0;
}

__global__ void bytes(unsigned char *image, size_t pitch) { image[blockIdx.x * pitch + threadIdx.x] = 0; }

void correct() {
  Surface s = makeSurface();
  throughBytes<<<50, 50>>>(s.data, s.pitch);
  dividedHere<<<50, 50>>>(s.data, s.pitch);
  dividedByCaller<<<50, 50>>>(s.data, s.pitch / sizeof(float));
  dividedInPlace<<<50, 50>>>(s.data, s.pitch);
  bytes<<<50, 50>>>((unsigned char *)s.data, s.pitch);
}
