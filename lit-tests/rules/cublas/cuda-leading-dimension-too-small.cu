// RUN: %check-rule cuda-leading-dimension-too-small %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

const float one = 1;
const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

void rowMajorHabit(cublasHandle_t h, const float *a, const float *b, float *c) {
  const int m = 128, n = 256, k = 32;
  cublasSgemm(h, N, N, m, n, k, &one, a, k, b, n, &one, c, n); // finds
  // says: the leading dimension 'k' is smaller than the matrix's 'm' rows
  // remedy: matrices are column-major: pass the distance between two columns, at least 'm'
}

void transposedNeedsK(cublasHandle_t h, const float *a, const float *b, float *c) {
  cublasSgemm(h, T, N, 16, 16, 64, &one, a, 16, b, 64, &one, c, 16); // finds
  // says: the leading dimension 16 is smaller than the matrix's 64 rows
  // remedy: matrices are column-major: pass the distance between two columns, at least 64
}

// gemv's m is the stored row count whatever the operation.
void transposedGemv(cublasHandle_t h, const float *a, const float *x, float *y) {
  cublasSgemv_64(h, T, 100, 10, &one, a, 10, x, 1, &one, y, 1); // finds
}

struct Matrix { float *data; int rows, columns; };
static void rankOne(cublasHandle_t h, const float *x, Matrix a) {
  cublasSger(h, a.rows, a.columns, &one, x, 1, x, 1, a.data, a.columns); // finds
  // says: the leading dimension 'a.columns' is smaller than the matrix's 'a.rows' rows
  // remedy: matrices are column-major: pass the distance between two columns, at least 'a.rows'
}
void throughStruct(cublasHandle_t h, const float *x, float *a) { rankOne(h, x, {a, 30, 20}); }

void rightSide(cublasHandle_t h, const float *a, float *b) {
  cublasStrsm(h, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_UNIT, 4, 64, &one, a, 4, b, 4); // finds
}

void transfer(const float *host, float *device) {
  cublasSetMatrix(50, 20, sizeof(float), host, 20, device, 50); // finds
}

// Correct.

void exactOrPadded(cublasHandle_t h, const float *a, const float *b, float *c) {
  cublasSgemm(h, N, N, 128, 256, 32, &one, a, 128, b, 32, &one, c, 160);
  cublasSgemm(h, T, T, 128, 16, 32, &one, a, 32, b, 16, &one, c, 128);
}

void rowMajorBySwapping(cublasHandle_t h, const float *a, const float *b, float *c) {
  const int m = 128, n = 256, k = 32;
  cublasSgemm(h, N, N, n, m, k, &one, b, n, a, k, &one, c, n);
}

void unknownShapes(cublasHandle_t h, int m, int n, int k, const float *a, float *c) {
  cublasSgemm(h, N, N, m, n, k, &one, a, k, a, n, &one, c, n);
}

void chosenWithTheOperation(cublasHandle_t h, bool transpose, const float *a, float *c) {
  cublasSgemm(h, transpose ? T : N, N, 128, 8, 32, &one, a, transpose ? 32 : 128, a, 32, &one, c, 128);
}

void banded(cublasHandle_t h, const float *a, const float *x, float *y) {
  cublasSgbmv(h, N, 100, 100, 1, 1, &one, a, 3, x, 1, &one, y, 1);
}

// A dimension that a branch chose must be too small on both ways.

void chosen(cublasHandle_t h, const float *one, float *a, float *x, float *y, bool isGiven, int given) {
  const int m = isGiven ? given : 40;
  cublasSgemv(h, CUBLAS_OP_N, 2 * m, 4, one, a, m, x, 1, one, y, 1); // finds
  // says: the leading dimension 'm' is smaller than the matrix's '2 * m' rows
  // remedy: matrices are column-major: pass the distance between two columns, at least '2 * m'
  cublasSgemv(h, CUBLAS_OP_N, m, 4, one, a, 2 * m, x, 1, one, y, 1);
}
