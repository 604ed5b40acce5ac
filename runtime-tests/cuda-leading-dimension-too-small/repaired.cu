#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  const int Rows = 3, Columns = 2;
  const float Matrix[Rows * Columns] = {1, 2, 3, 4, 5, 6};
  const float Ones[Columns] = {1, 1};
  float Sums[Rows];
  float *A, *X, *Y;
  CHECK(cudaMalloc(&A, sizeof(Matrix)));
  CHECK(cudaMalloc(&X, sizeof(Ones)));
  CHECK(cudaMalloc(&Y, sizeof(Sums)));
  CHECK(cudaMemcpy(A, Matrix, sizeof(Matrix), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(X, Ones, sizeof(Ones), cudaMemcpyHostToDevice));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  const float Alpha = 1, Beta = 0;
  CHECK(cublasSgemv(Handle, CUBLAS_OP_N, Rows, Columns, &Alpha, A, Rows, X, 1,
                    &Beta, Y, 1));
  CHECK(cudaMemcpy(Sums, Y, sizeof(Sums), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Sums[2], 9);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaFree(Y));
  CHECK(cudaFree(X));
  CHECK(cudaFree(A));
}
