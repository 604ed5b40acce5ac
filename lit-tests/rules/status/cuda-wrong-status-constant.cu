// RUN: %check-rule cuda-wrong-status-constant %s
#include "../Inputs/Host.h"
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>

bool runtimeConstantForBlas(cublasHandle_t *h) {
  return cublasCreate(h) == cudaErrorMemoryAllocation; // finds
  // says: a status of cuBLAS is compared with 'cudaErrorMemoryAllocation' of the CUDA runtime, where that number means something else
  // remedy: compare it with a constant of 'cublasStatus_t'
}

bool blasConstantForRuntime(void **d) {
  cudaError_t status = cudaMalloc(d, 256);
  return CUBLAS_STATUS_ALLOC_FAILED != status; // finds
  // says: a status of the CUDA runtime is compared with 'CUBLAS_STATUS_ALLOC_FAILED' of cuBLAS, where that number means something else
  // remedy: compare it with a constant of 'cudaError_t'
}

#define OUT_OF_MEMORY(status) ((status) == CUBLAS_STATUS_ALLOC_FAILED)
bool inMacro(cufftHandle *plan) {
  return OUT_OF_MEMORY(cufftCreate(plan)); // finds
  // says: a status of cuFFT is compared with 'CUBLAS_STATUS_ALLOC_FAILED' of cuBLAS, where that number means something else
  // remedy: compare it with a constant of 'cufftResult'
}

template <class Status> bool pending(Status status) {
  return status == cudaErrorNotReady; // finds
}
bool inTemplate(cublasHandle_t h) { return pending(cublasDestroy(h)); }

// Correct. Every library's success is 0.

bool successOfAnotherLibrary(cublasHandle_t *h, void **d) {
  return cublasCreate(h) == cudaSuccess && cudaMalloc(d, 256) == CUDA_SUCCESS;
}

bool ownConstants(cublasHandle_t *h, cudaStream_t s) {
  return cublasCreate(h) != CUBLAS_STATUS_ALLOC_FAILED && cudaStreamQuery(s) == cudaErrorNotReady;
}

bool driverAndRuntimeShareNumbers(cudaStream_t s) { return cudaStreamQuery(s) == CUDA_ERROR_NOT_READY; }

bool plainZero(void **d) { return cudaMalloc(d, 256) == 0; }
