// RUN: %check-rule cuda-use-after-free %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"
#include <memory>

void copyAfterFree(float *h) {
  float *d = deviceArray<float>(64);
  cudaFree(d);                                   // note
  cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost); // finds
  // says: 'd' is used after it was released
  // remedy: release it only after cudaMemcpy has used it
}

void aliasInKernel(float *d) {
  float *half = d + 32;
  CHECK(cudaFree(d));
  produce<<<1, 32>>>(half, 32); // finds
  // says: 'half' is used after it was released
  // remedy: release it only after kernel 'produce' has used it
}

void freedInsideLoop(int steps) {
  float *d = deviceArray<float>(64);
  for (int i = 0; i < steps; ++i) {
    produce<<<1, 64>>>(d, 64); // finds
    cudaFree(d);
  }
}

float hostReadsManaged() {
  float *m = managedArray<float>(1);
  cudaFree(m);
  return *m; // finds
  // says: '*m' is used after it was released
  // remedy: release it only after host code has used it
}

void streamEventAndHandle(float *x, float alpha) {
  cudaStream_t s = newStream();
  cudaEvent_t e = newEvent();
  cublasHandle_t h = newBlas();
  cudaStreamDestroy(s);
  cudaEventDestroy(e);
  cublasDestroy(h);
  produce<<<1, 64, 0, s>>>(x, 64);  // finds
  // says: 's' is used after it was released
  // remedy: release it only after the launch has used it
  cudaEventRecord(e);               // finds
  cublasSscal(h, 64, &alpha, x, 1); // finds
}

struct Free {
  void operator()(float *p) const { cudaFree(p); }
};
void ownerWasTemporary() {
  float *d = std::unique_ptr<float, Free>(deviceArray<float>(64)).get();
  produce<<<1, 64>>>(d, 64); // finds
}

struct Growing {
  float *data = deviceArray<float>(64);
  void grow() {
    cudaFree(data);
    data = deviceArray<float>(128);
  }
};
void staleAfterGrowth() {
  Growing g;
  float *before = g.data;
  g.grow();
  cudaMemset(g.data, 0, 256);
  cudaMemset(before, 0, 256); // finds
}

// Correct.

void freeWaitsForTheKernel() {
  float *d = deviceArray<float>(64);
  produce<<<1, 64>>>(d, 64);
  cudaFree(d);
  printf("released %p\n", (void *)d);
}

void allocatedEachRound(int steps) {
  float *d;
  for (int i = 0; i < steps; ++i) {
    cudaMalloc(&d, 256);
    produce<<<1, 64>>>(d, 64);
    cudaFree(d);
  }
}

void freedInLastRound(int steps) {
  float *d = deviceArray<float>(64);
  for (int i = 0; i < steps; ++i) {
    produce<<<1, 64>>>(d, 64);
    if (i == steps - 1)
      cudaFree(d);
  }
}

void oppositeConditions(bool keep) {
  float *d = deviceArray<float>(64);
  if (!keep)
    cudaFree(d);
  if (keep)
    produce<<<1, 64>>>(d, 64);
}

void ownerLetGo() {
  float *d = std::unique_ptr<float, Free>(deviceArray<float>(64)).release();
  produce<<<1, 64>>>(d, 64);
}

void eventDestroyedWhilePending(cudaStream_t a, cudaStream_t b) {
  cudaEvent_t e = newEvent();
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(b, e, 0);
  cudaEventDestroy(e);
}
