#pragma once

#include <cublas_v2.h>

inline cublasHandle_t newBlas() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  return handle;
}

struct PointerModeGuard {
  cublasHandle_t handle;
  cublasPointerMode_t saved;
  PointerModeGuard(cublasHandle_t h, cublasPointerMode_t mode) : handle(h) {
    cublasGetPointerMode(handle, &saved);
    cublasSetPointerMode(handle, mode);
  }
  ~PointerModeGuard() { cublasSetPointerMode(handle, saved); }
};
