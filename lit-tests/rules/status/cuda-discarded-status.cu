// RUN: %check-rule cuda-discarded-status %s
#include "../Inputs/Host.h"
#include <cublas_v2.h>

void statements(float **d, cublasHandle_t *h, bool wait) {
  cudaMalloc(d, 256); // finds
  // says: the status of cudaMalloc is ignored
  // remedy: check it, or cast the call to void
  cublasCreate(h);    // finds
  if (wait)
    cudaDeviceSynchronize(); // finds
}

#define CLEAR(p) cudaMemset(p, 0, sizeof *(p))
void inMacro(int *d) {
  CLEAR(d); // finds
}

template <class T> void upload(T *d, const T &value) {
  cudaMemcpy(d, &value, sizeof value, cudaMemcpyHostToDevice); // finds
}
void inTemplateAndLambda(int *i, float *f, cudaStream_t s) {
  upload(i, 1);
  upload(f, 1.0f);
  [=] { cudaStreamSynchronize(s); }(); // finds
}

// Correct.

cudaError_t looked(float **d) {
  CHECK(cudaMalloc(d, 256));
  checkElsewhere(cudaMemset(*d, 0, 256));
  if (cudaDeviceSynchronize() != cudaSuccess)
    abort();
  return cudaFree(*d);
}

void onPurpose(float *d) {
  (void)cudaFree(d);
  static_cast<void>(cudaDeviceSynchronize());
}

void clearsTheError() { cudaGetLastError(); }

void notCuda(float *h) { memset(h, 0, 256); }

cudaError_t asValue(void **d) {
  do
    cudaDeviceSynchronize(); // finds
  while (askElsewhere());
  return ({
    cudaFree(*d); // finds
    cudaMalloc(d, 256);
  });
}
