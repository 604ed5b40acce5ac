#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  float Values[4] = {1, 2, 3, 4};
  const float Two = 2;
  float *X, *Alpha;
  CHECK(cudaMalloc(&X, sizeof(Values)));
  CHECK(cudaMalloc(&Alpha, sizeof(float)));
  CHECK(cudaMemcpy(X, Values, sizeof(Values), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(Alpha, &Two, sizeof(float), cudaMemcpyHostToDevice));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  CHECK(cublasSscal(Handle, 4, Alpha, X, 1));
  CHECK(cudaMemcpy(Values, X, sizeof(Values), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Values[3], 8);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaFree(Alpha));
  CHECK(cudaFree(X));
}
