// RUN: %check-rule cuda-memset-on-host-memory %s
#include "../Inputs/Host.h"
#include <vector>

void heap() {
  float *h = (float *)malloc(256); // note
  cudaMemset(h, 0, 256);           // finds
  // says: cudaMemset is given 'h', which is in pageable host memory
  // remedy: set 'h' with memset, or pass the device pointer
}

void addressOfThePointer() {
  int *d = deviceArray<int>(1);
  CHECK(cudaMemset(&d, 0, sizeof(int))); // finds
}

struct Histogram {
  int *host = new int[16], *device = deviceArray<int>(16);
  void clear(cudaStream_t s) {
    cudaMemsetAsync(host, 0, 16 * sizeof(int), s); // finds
  }
};
void wrongMember(cudaStream_t s) { Histogram().clear(s); }

template <class T> void zero(T *values, size_t n) {
  cudaMemset(values, 0, n * sizeof(T)); // finds
}
void vectorThroughTemplate() {
  std::vector<double> values(8);
  zero(values.data(), values.size());
}

// Correct.

void reachable(float *unknown) {
  cudaMemset(deviceArray<float>(64), 0, 256);
  cudaMemset(managedArray<float>(64), 0, 256);
  cudaMemset(pinnedArray<float>(64), 0, 256);
  cudaMemset(unknown, 0, 256);
}

void registered() {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, cudaHostRegisterMapped);
  cudaMemset(h, 0, 4096);
}

void plainMemset() {
  float h[64];
  memset(h, 0, sizeof h);
}
