// RUN: %check-rule cuda-device-scalar-in-host-mode %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"
#include <cusparse.h>

void defaultMode(float *x) {
  cublasHandle_t h;
  cublasCreate(&h);
  float *alpha;
  cudaMalloc(&alpha, sizeof(float)); // note
  cublasSscal(h, 64, alpha, x, 1);   // finds
  // says: 'alpha' is in device memory, but 'h' is in host pointer mode
  // remedy: switch 'h' to device pointer mode first, or pass the address of a host variable
}

void resultAtOffset(const float *x) {
  float *sums = deviceArray<float>(4);
  cublasSasum(newBlas(), 64, x, 1, sums + 2); // finds
}

void guardEndedTooEarly(float *x) {
  cublasHandle_t h = newBlas();
  PointerModeGuard(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, deviceArray<float>(1), x, 1); // finds
}

template <class T> struct Blas;
template <> struct Blas<double> {
  static void axpy(cublasHandle_t h, const double *a, const double *x, double *y) {
    cublasDaxpy(h, 64, a, x, 1, y, 1); // finds
  }
};
void throughTraits(cublasHandle_t h, const double *x, double *y) {
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
  Blas<double>::axpy(h, deviceArray<double>(1), x, y);
}

void onlyBetaIsWrong(const float *a, float *c) {
  float alpha = 1;
  float *beta = deviceArray<float>(1);
  cublasSgemmStridedBatched(newBlas(), CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &alpha,
                            a, 8, 64, a, 8, 64,
                            beta, // finds
                            c, 8, 64, 4);
}

void modeSetOnTheOtherLibrary(cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, cusparseDnVecDescr_t y) {
  cusparseHandle_t h;
  cusparseCreate(&h);
  cublasSetPointerMode(newBlas(), CUBLAS_POINTER_MODE_DEVICE);
  float *s = deviceArray<float>(2);
  const auto op = CUSPARSE_OPERATION_NON_TRANSPOSE;
  cusparseSpMV(h, op, s, a, x, s + 1, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr); // finds
}

// Correct.

void deviceMode(float *x) {
  cublasHandle_t h = newBlas();
  PointerModeGuard guard(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, deviceArray<float>(1), x, 1);
}

void callersMode(cublasHandle_t h, float *x) { cublasSscal(h, 64, deviceArray<float>(1), x, 1); }

void hostCanRead(float *x) {
  cublasHandle_t h = newBlas();
  cublasSscal(h, 64, managedArray<float>(1), x, 1);
  cublasSscal(h, 64, pinnedArray<float>(1), x, 1);
}

static cublasHandle_t lazyHandle() {
  static cublasHandle_t handle = nullptr;
  if (!handle)
    cublasCreate(&handle);
  return handle;
}
void lazyStatic(float *x) {
  cublasSetPointerMode(lazyHandle(), CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(lazyHandle(), 64, deviceArray<float>(1), x, 1);
}

void configuredElsewhere(float *x) {
  cublasHandle_t h = newBlas();
  touchElsewhere(h);
  cublasSscal(h, 64, deviceArray<float>(1), x, 1);
}
