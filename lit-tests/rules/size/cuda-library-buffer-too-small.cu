// RUN: %check-rule cuda-library-buffer-too-small %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"
#include <cufft.h>

struct Transform {
  cufftHandle plan;
  Transform(int rows, int columns) { cufftPlan2d(&plan, rows, columns, CUFFT_R2C); } // note: the plan is made here
};
void spectra() {
  Transform t(8, 16);
  float *image = deviceArray<float>(8 * 16);
  cufftExecR2C(t.plan, image, deviceArray<cufftComplex>(8 * 9));
  cufftExecR2C(t.plan, image, deviceArray<cufftComplex>(8 * 8)); // finds
  // says: cufftExecR2C runs past the end of 'deviceArray<cufftComplex>(8 * 8)': it writes 72 elements where 64 are left
  // remedy: check the plan's sizes and batch against the size of 'deviceArray<cufftComplex>(8 * 8)'
}

void batch(int frames) {
  cufftHandle plan;
  cufftPlan1d(&plan, 64, CUFFT_C2C, frames);
  cufftComplex *full = deviceArray<cufftComplex>(64 * frames), *half = deviceArray<cufftComplex>(33 * frames);
  cufftExecC2C(plan, full, full, CUFFT_FORWARD);
  cufftExecC2C(plan, full, half, CUFFT_FORWARD); // finds
  // says: cufftExecC2C runs past the end of 'half'
  // remedy: check the plan's sizes and batch against the size of 'half'
}

#define GEMM(op, a, lda, c) cublasSgemm(blas, op, CUBLAS_OP_N, 4, 8, 2, &one, a, lda, b, 2, &one, c, 4)
void matrices(cublasHandle_t blas) {
  float one = 1, *a = deviceArray<float>(8), *b = deviceArray<float>(16), *c = deviceArray<float>(32);
  GEMM(CUBLAS_OP_N, a, 4, c);
  GEMM(CUBLAS_OP_T, a, 2, c);
  GEMM(CUBLAS_OP_T, a, 4, c); // finds
  // says: cublasSgemm runs past the end of 'a': it reads 14 floats where 8 are left
  // remedy: check the dimensions and the stride 4 against the size of 'a'
  GEMM(CUBLAS_OP_N, a, 4, b); // finds
  // says: cublasSgemm runs past the end of 'b': it writes 32 floats where 16 are left
  // remedy: check the dimensions and the stride 4 against the size of 'b'
}

void vectors(cublasHandle_t blas, int n, int other) {
  float one = 1, *x = deviceArray<float>(n);
  cublasSscal(blas, n, &one, x, 1);
  cublasSscal(blas, other, &one, x, 1);
  cublasSscal(blas, n, &one, x + 1, 1); // finds
  // says: cublasSscal runs past the end of 'x + 1' by 1 float
  // remedy: check the dimensions and the stride 1 against the size of 'x + 1'
  cublasSscal(blas, 8, &one, deviceArray<float>(15), 2);
}

void nextColumn(cublasHandle_t handle, const bool *hasPartner) {
  float *matrix, factor = 2;
  cudaMalloc(&matrix, 9 * sizeof(float));
  for (int k = 0; k < 3; ++k)
    if (hasPartner[k])
      cublasSscal(handle, 3, &factor, matrix + 3 * (k + 1), 1);
}

void givenOrDefault(bool isGiven, int given) {
  const int frames = isGiven ? given : 40;
  cufftHandle plan;
  cufftPlan1d(&plan, 64, CUFFT_R2C, frames);
  float *samples = deviceArray<float>(64 * frames);
  cufftExecR2C(plan, samples, deviceArray<cufftComplex>(33 * frames));
  cufftExecR2C(plan, samples, deviceArray<cufftComplex>(32 * frames)); // finds
  // says: cufftExecR2C runs past the end of 'deviceArray<cufftComplex>(32 * frames)'
  // remedy: check the plan's sizes and batch against the size of 'deviceArray<cufftComplex>(32 * frames)'
}
