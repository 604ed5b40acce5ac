#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  float Values[4] = {1, 2, 3, 4};
  float *X;
  CHECK(cudaMalloc(&X, sizeof(Values)));
  CHECK(cudaMemcpy(X, Values, sizeof(Values), cudaMemcpyHostToDevice));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
  const float Alpha = 2;
  CHECK(cublasSscal(Handle, 4, &Alpha, X, 1));
  CHECK(cudaMemcpy(Values, X, sizeof(Values), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Values[3], 8);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaFree(X));
}
