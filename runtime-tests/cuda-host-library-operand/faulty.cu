#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  float Values[4] = {1, 2, 3, 4};
  float *X;
  CHECK(cudaMalloc(&X, sizeof(Values)));
  CHECK(cudaMemcpy(X, Values, sizeof(Values), cudaMemcpyHostToDevice));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  const float Alpha = 2;
  CHECK(cublasSscal(Handle, 4, &Alpha, Values, 1));
  CHECK(cudaMemcpy(Values, X, sizeof(Values), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Values[3], 8);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaFree(X));
}
