// RUN: %check-rule cuda-host-library-operand %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"
#include <cufft.h>
#include <curand.h>
#include <vector>

void stackVector(cublasHandle_t h, float *y) {
  float x[64] = {}, one = 1;
  cublasSaxpy(h, 64, &one, x, 1, y, 1); // finds
  // says: 'x' points to host memory, but cublasSaxpy uses it on the device
  // remedy: copy 'x' to device memory, and pass that copy
}

void heapResult(cublasHandle_t h, const double *a) {
  double one = 1, zero = 0;
  double *c = (double *)malloc(64 * sizeof(double));                                 // note
  cublasDgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, 8, a, 8, &zero, c, 8); // finds
}

template <class Container> float norm(cublasHandle_t h, const Container &values) {
  float result;
  cublasSnrm2(h, values.size(), values.data(), 1, &result); // finds
  return result;
}
float standardVector(cublasHandle_t h) { return norm(h, std::vector<float>(64)); }

void tableOnHost(cublasHandle_t h, int *pivots, int *info) {
  float *matrices[2] = {deviceArray<float>(64), deviceArray<float>(64)};
  cublasSgetrfBatched(h, 8, matrices, 8, pivots, info, 2); // finds
}

void infoOnHost(cublasHandle_t h, float **matrices, int *pivots) {
  int info;
  cublasSgetrfBatched(h, 8, matrices, 8, pivots, &info, 1); // finds
}

void transform(cufftHandle plan) {
  cufftComplex *signal = new cufftComplex[256];
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD); // finds
}

void deviceGenerator() {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float numbers[64];
  curandGenerateUniform(generator, numbers, 64); // finds
}

// Correct.

void reachable(cublasHandle_t h) {
  float one = 1;
  cublasSaxpy(h, 64, &one, managedArray<float>(64), 1, deviceArray<float>(64), 1);
  cublasSaxpy(h, 64, &one, pinnedArray<float>(64), 1, deviceArray<float>(64), 1);
}

void transfers() {
  float host[64] = {};
  float *d = deviceArray<float>(64);
  cublasSetVector(64, sizeof(float), host, 1, d, 1);
  cublasGetMatrix(8, 8, sizeof(float), d, 8, host, 8);
}

void tableUploaded(cublasHandle_t h, int *pivots, int *info) {
  float *matrices[2] = {deviceArray<float>(64), deviceArray<float>(64)};
  float **table = deviceArray<float *>(2);
  cudaMemcpy(table, matrices, sizeof matrices, cudaMemcpyHostToDevice);
  cublasSgetrfBatched(h, 8, table, 8, pivots, info, 2);
}

void thisInfoBelongsOnTheHost(cublasHandle_t h, float **a, int *pivots, float **b) {
  int info;
  cublasSgetrsBatched(h, CUBLAS_OP_N, 8, 1, a, 8, pivots, b, 8, &info, 2);
}

void hostGenerator(curandGenerator_t eitherKind) {
  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float numbers[64];
  curandGenerateUniform(generator, numbers, 64);
  curandGenerateUniform(eitherKind, numbers, 64);
}
