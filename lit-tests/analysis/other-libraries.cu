// The driver API and the other libraries get the runtime's rules.
// RUN: %exits 1 cuda-lint '--checks=-cuda-resource-leak' %s | FileCheck %s --implicit-check-not=warning:
#include "../rules/Inputs/Host.h"
#include <cuda.h>
#include <cufft.h>
#include <cusolverDn.h>

void driverAfterFree(const float *h) {
  CUdeviceptr d;
  cuMemAlloc(&d, 256);
  cuMemFree(d);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-use-after-free]
  cuMemcpyHtoD(d, h, 256);
}

void driverFillCountsWords() {
  CUdeviceptr d;
  cuMemAlloc(&d, 256);
  cuMemsetD32(d, 0, 64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-copy-past-allocation]
  cuMemsetD32(d, 0, 256);
}

float driverReadsEarly(CUdeviceptr d, CUstream s) {
  float *h;
  cuMemAllocHost((void **)&h, 256);
  cuMemcpyDtoHAsync(h, d, 256, s);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-read-before-sync]
  return *h;
}

void solverInfoOnHost(cusolverDnHandle_t h, float *a, float *work) {
  int info, size;
  cusolverDnSpotrf_bufferSize(h, CUBLAS_FILL_MODE_LOWER, 8, a, 8, &size);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-host-library-operand]
  cusolverDnSpotrf(h, CUBLAS_FILL_MODE_LOWER, 8, a, 8, work, size, &info);
}

void planAfterDestroy(cufftComplex *signal) {
  cufftHandle plan;
  cufftPlan1d(&plan, 256, CUFFT_C2C, 1);
  cufftDestroy(plan);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-use-after-free]
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
}
