// RUN: %check-rule cuda-double-free %s
#include "../Inputs/Host.h"
#include <cufft.h>

void pastedLine() {
  float *a = deviceArray<float>(64), *b = deviceArray<float>(64);
  consume<<<1, 64>>>(a, b, 64);
  cudaFree(a); // note
  cudaFree(a); // finds
  // says: 'a' is released a second time
  // remedy: remove one of the two, or set 'a' to null after the first
}

void swapThatLosesOne() {
  float *current = deviceArray<float>(64), *next = deviceArray<float>(64);
  current = next;
  CHECK(cudaFree(current));
  CHECK(cudaFree(next)); // finds
}

struct Buffer {
  float *data = pinnedArray<float>(64);
  void close() { cudaFreeHost(data); }
  ~Buffer() { cudaFreeHost(data); } // finds
};
void closedThenDestroyed() {
  Buffer b;
  b.close();
}

static void releaseCopy(float *p) {
  cudaFree(p);
  p = nullptr;
}
void onlyTheCopyWasCleared(float *d) {
  releaseCopy(d);
  if (d)
    cudaFree(d); // finds
}

void otherResources(cudaStream_t s, cudaEvent_t e) {
  cudaStreamDestroy(s);
  cudaStreamDestroy(s); // finds
  for (int i = 0; i < 2; ++i)
    cudaEventDestroy(e); // finds
  cufftHandle plan;
  cufftPlan1d(&plan, 256, CUFFT_C2C, 1);
  cufftDestroy(plan);
  cufftDestroy(plan); // finds
}

// Correct.

template <class T> void release(T *&p) {
  cudaFree(p);
  p = nullptr;
}
void clearedInBetween() {
  float *d = deviceArray<float>(64);
  release(d);
  release(d);
  cudaFree(0);
  cudaFree(0);
}

void eachElementOnce(int n) {
  float *parts[16];
  for (int i = 0; i < n; ++i)
    cudaMalloc(&parts[i], 256);
  for (int i = 0; i < n; ++i)
    cudaFree(parts[i]);
}

void pingPong(int steps) {
  float *a = deviceArray<float>(64), *b = deviceArray<float>(64);
  for (int i = 0; i < steps; ++i) {
    float *t = a;
    a = b;
    b = t;
  }
  cudaFree(a);
  cudaFree(b);
}

void aliasIsTested(bool inPlace) {
  float *in = deviceArray<float>(64);
  float *out = inPlace ? in : deviceArray<float>(64);
  if (out != in)
    cudaFree(out);
  cudaFree(in);
}

int earlyExit() {
  float *d = deviceArray<float>(64);
  if (askElsewhere()) {
    cudaFree(d);
    return 1;
  }
  cudaFree(d);
  return 0;
}
