// RUN: %check-rule cuda-interior-free %s
#include "../Inputs/Host.h"

void carved() {
  float *block;
  cudaMalloc(&block, 128 * sizeof(float)); // note
  float *second = block + 64;
  cudaFree(second); // finds
  // says: 'second' points into an allocation, not to its start
  // remedy: free only the pointer that cudaMalloc returned
}

void advancedInLoop() {
  float *cursor = pinnedArray<float>(64);
  for (int i = 0; i < 2; ++i)
    *cursor++ = 0;
  CHECK(cudaFreeHost(cursor)); // finds
}

struct Padded {
  float *cells;
  Padded() { cells = &deviceArray<float>(66)[1]; }
  ~Padded() { cudaFree(cells); } // finds
};
void ghostCell() { Padded p; }

void mappedAlias() {
  float *h, *d;
  cudaHostAlloc(&h, 256, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  cudaFree(d); // finds
  // says: 'd' is the device's alias of host memory, not an allocation
  // remedy: remove this call, and release the host pointer that was mapped
}

// Correct.

void offsetUndone(int halo) {
  float *cells = deviceArray<float>(1024) + halo;
  cudaFree(cells - halo);
}

void firstPiece() {
  char *block = deviceArray<char>(512);
  float *first = (float *)&block[0];
  cudaFree(first);
}

void offsetMayBeZero(int offset) { cudaFree(deviceArray<float>(64) + offset); }

void headerBeforeCallersPointer(char *user) { cudaFreeHost(user - 16); }

void mappedFreedOnTheHostSide() {
  float *h, *d;
  cudaHostAlloc(&h, 256, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  cudaFreeHost(h);
}
