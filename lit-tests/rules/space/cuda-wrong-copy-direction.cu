// RUN: %check-rule cuda-wrong-copy-direction %s
#include "../Inputs/Host.h"

void downloadCalledUpload() {
  float h[64];
  float *d = deviceArray<float>(64);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyHostToDevice); // finds // fixed: cudaMemcpyDeviceToHost
  // says: cudaMemcpy expects device memory as its destination, but 'h' is host memory
  // remedy: swap the two pointers, or write cudaMemcpyDeviceToHost
}

void uploadCalledDownload(cudaStream_t s) {
  float *h = new float[64], *d = deviceArray<float>(64);
  cudaMemcpyAsync(d, h, 256, cudaMemcpyDeviceToHost, s); // finds // fixed: cudaMemcpyHostToDevice
  // says: cudaMemcpyAsync expects device memory as its source, but 'h' is host memory
  // remedy: swap the two pointers, or write cudaMemcpyHostToDevice
}

void hostEndCalledDevice(float *d) {
  float one = 1;
  CHECK(cudaMemcpy(d, &one, sizeof one, cudaMemcpyDeviceToDevice)); // finds
  // says: cudaMemcpy expects device memory as its source, but '&one' is host memory
  // remedy: pass another source, or write cudaMemcpyHostToDevice
}

void oneEndIsEnough(float *unknown) {
  float *h = (float *)malloc(256);
  cudaMemcpy2D(h, 32, unknown, 32, 32, 8, cudaMemcpyHostToDevice); // finds
}

template <class T> void toDevice(T *to, const T *from, int n) {
  cudaMemcpy(to, from, n * sizeof(T), cudaMemcpyHostToDevice); // finds
}
void argumentsSwapped() {
  int h[8] = {};
  toDevice(h, deviceArray<int>(8), 8); // note
}

__constant__ float table[8];
void symbolForm(const float *h) {
  cudaMemcpyToSymbol(table, h, 32, 0, cudaMemcpyDeviceToHost); // finds
  // says: cudaMemcpyToSymbol expects host memory as its destination, but that end is device memory
  // remedy: write cudaMemcpyHostToDevice
}

// Correct.

void matching() {
  float h[64] = {}, other[64];
  float *d = deviceArray<float>(64);
  cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost);
  cudaMemcpy(d + 32, d, 128, cudaMemcpyDeviceToDevice);
  cudaMemcpy(other, h, 256, cudaMemcpyHostToHost);
  cudaMemcpy(h, d, 256, cudaMemcpyDefault);
  cudaMemcpyToSymbol(table, d, 32, 0, cudaMemcpyDeviceToDevice);
}

void managedIsEitherSide() {
  float h[64] = {};
  float *m = managedArray<float>(64);
  cudaMemcpy(m, h, 256, cudaMemcpyHostToDevice);
  cudaMemcpy(m, deviceArray<float>(64), 256, cudaMemcpyDeviceToHost);
}

void chosenTogether(bool up) {
  float *h = new float[64], *d = deviceArray<float>(64);
  cudaMemcpy(up ? d : h, up ? h : d, 256, up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
}

void thePointerItselfIsHostData(float **table) {
  float *d = deviceArray<float>(64);
  cudaMemcpy(table, &d, sizeof d, cudaMemcpyHostToDevice);
}

int deviceOfElsewhere(const void *address);
void asksWhereItLies(float *to) {
  float from[4] = {};
  if (deviceOfElsewhere(from) == -1)
    cudaMemcpy(to, from, sizeof from, cudaMemcpyHostToDevice);
  else
    cudaMemcpy(to, from, sizeof from, cudaMemcpyDeviceToDevice);
}
