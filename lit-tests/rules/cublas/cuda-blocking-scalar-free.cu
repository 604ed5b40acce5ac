// RUN: %check-rule cuda-blocking-scalar-free %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

void freedAtOnce(cublasHandle_t h, float *x) {
  float *alpha = deviceArray<float>(1);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, alpha, x, 1); // note
  CHECK(cudaFree(alpha));          // finds
  // says: freeing 'alpha' makes the host wait, which device pointer mode is meant to avoid
  // remedy: keep 'alpha' for later calls, or free it with cudaFreeAsync
}

struct DeviceScalar {
  float *value = deviceArray<float>(1);
  ~DeviceScalar() { cudaFree(value); } // finds
};
void freedByDestructor(cublasHandle_t h, const float *x, float *y) {
  PointerModeGuard guard(h, CUBLAS_POINTER_MODE_DEVICE);
  DeviceScalar alpha;
  cublasSaxpy(h, 64, alpha.value, x, 1, y, 1);
}

// Correct.

void alreadyWaited(cublasHandle_t h, float *x) {
  float *alpha = deviceArray<float>(1);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, alpha, x, 1);
  cudaDeviceSynchronize();
  cudaFree(alpha);
}

void freedInStreamOrder(cublasHandle_t h, cudaStream_t s, float *x) {
  float *alpha;
  cudaMallocAsync(&alpha, sizeof(float), s);
  cublasSetStream(h, s);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, alpha, x, 1);
  cudaFreeAsync(alpha, s);
}

void operandIsNoScalar() {
  float alpha = 2;
  float *x = deviceArray<float>(64);
  cublasSscal(newBlas(), 64, &alpha, x, 1);
  cudaFree(x);
}
