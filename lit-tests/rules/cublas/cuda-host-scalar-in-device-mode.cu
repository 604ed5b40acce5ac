// RUN: %check-rule cuda-host-scalar-in-device-mode %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"
#include <cusparse.h>

void stackScalar(cublasHandle_t h, float *x) {
  float alpha = 2;
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE); // note
  cublasSscal(h, 64, &alpha, x, 1);                    // finds
  // says: '&alpha' is in host memory, but 'h' is in device pointer mode
  // remedy: switch 'h' to host pointer mode first, or pass a copy in device memory
}

void heapResult(cublasHandle_t h, const double *x) {
  double *norm = new double;
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasDnrm2_64(h, 64, x, 1, norm); // finds
}

static void dotOnDevice(cublasHandle_t h, const float *x, float *result) {
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(h, 64, x, 1, x, 1, result);
}
void helperLeavesTheMode(float *x) {
  cublasHandle_t h = newBlas();
  dotOnDevice(h, x, deviceArray<float>(1));
  int index;
  cublasIsamax(h, 64, x, 1, &index); // finds
}

void insideGuard(cublasHandle_t h, const float *a, float *c) {
  PointerModeGuard guard(h, CUBLAS_POINTER_MODE_DEVICE);
  static const float one = 1;
  cublasSgemv(h, CUBLAS_OP_N, 8, 8, &one, a, 8, a, 1, &one, c, 1); // finds
}

struct Solver {
  cublasHandle_t blas;
  float step = 0.5f;
  Solver() {
    cublasCreate(&blas);
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  }
  void advance(const float *x, float *y) {
    cublasSaxpy(blas, 64, &step, x, 1, y, 1); // finds
  }
};
void member(const float *x, float *y) { Solver().advance(x, y); }

void sparse(cusparseHandle_t h, cusparseSpVecDescr_t x, cusparseDnVecDescr_t y) {
  float one = 1;
  cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_DEVICE);
  cusparseAxpby(h, &one, x, &one, y); // finds
}

// Correct.

void hostModeIsTheDefault(float *x) {
  float alpha = 2;
  cublasSscal(newBlas(), 64, &alpha, x, 1);
}

void unknownMode(cublasHandle_t h, float *x) {
  float alpha = 2;
  cublasSscal(h, 64, &alpha, x, 1);
}

void guardRestores(float *x) {
  cublasHandle_t h = newBlas();
  {
    PointerModeGuard guard(h, CUBLAS_POINTER_MODE_DEVICE);
    cublasSscal(h, 64, deviceArray<float>(1), x, 1);
  }
  float alpha = 2;
  cublasSscal(h, 64, &alpha, x, 1);
}

void eachHandleHasItsMode(float *x) {
  cublasHandle_t onDevice = newBlas(), onHost = newBlas();
  cublasSetPointerMode(onDevice, CUBLAS_POINTER_MODE_DEVICE);
  float alpha = 2;
  cublasSscal(onHost, 64, &alpha, x, 1);
}

void reachableFromBothSides(cublasHandle_t h, float *x) {
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, 64, managedArray<float>(1), x, 1);
  cublasSscal(h, 64, pinnedArray<float>(1), x, 1);
}

void oneFlagChoosesBoth(cublasHandle_t h, float *x, bool onDevice) {
  float alpha = 2;
  cublasSetPointerMode(h, onDevice ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST);
  cublasSscal(h, 64, onDevice ? deviceArray<float>(1) : &alpha, x, 1);
}

void handleLentOut(cublasHandle_t h, float *x) {
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  touchElsewhere(h);
  float alpha = 2;
  cublasSscal(h, 64, &alpha, x, 1);
}
