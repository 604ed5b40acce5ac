// RUN: %check-rule cuda-use-after-reset %s
#include "../Inputs/Host.h"

void copyAfterReset(float *h) {
  float *d = deviceArray<float>(64);
  cudaDeviceReset();                             // note
  cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost); // finds
  // says: 'd' is used after the device was reset
  // remedy: reset the device after the last use of 'd', or set it up again
}

static void shutDown() { CHECK(cudaDeviceReset()); }
void streamAfterHelper() {
  cudaStream_t s = newStream();
  shutDown();
  cudaStreamSynchronize(s); // finds
}

float hostReadsPinned() {
  float *result = pinnedArray<float>(1);
  cudaDeviceReset();
  return *result; // finds
}

float hostReadsManaged() {
  float *result = managedArray<float>(1);
  cudaDeviceReset();
  return result[0]; // finds
}

struct Buffer {
  float *data = deviceArray<float>(64);
  ~Buffer() { CHECK(cudaFree(data)); } // finds
  // says: 'data' is released after the device was reset
  // remedy: release 'data' before the reset
};
void destructorRunsLater() {
  Buffer buffer;
  cudaDeviceReset();
}

// Correct.

void allocatedAgain() {
  float *d = deviceArray<float>(64);
  cudaDeviceReset();
  cudaMalloc(&d, 256);
  produce<<<1, 64>>>(d, 64);
}

void scopeEndsFirst() {
  { Buffer buffer; }
  cudaDeviceReset();
}

void heapSurvives() {
  float *h = (float *)malloc(256);
  cudaDeviceReset();
  h[0] = 1;
  free(h);
}

void anotherDevice() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  produce<<<1, 64>>>(d, 64);
}

void resetOnlyOnTheWayOut() {
  float *d = deviceArray<float>(64);
  if (cudaGetLastError() != cudaSuccess) {
    cudaDeviceReset();
    exit(1);
  }
  cudaFree(d);
}
