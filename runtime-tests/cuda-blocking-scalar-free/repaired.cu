#include "../Delay.h"
#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  float Value = 2;
  float *X, *Alpha;
  CHECK(cudaMalloc(&X, sizeof(float)));
  CHECK(cudaMalloc(&Alpha, sizeof(float)));
  CHECK(cudaMemcpy(X, &Value, sizeof(float), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(Alpha, &Value, sizeof(float), cudaMemcpyHostToDevice));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
  // The first call loads the library's kernel, which waits for the device.
  CHECK(cublasSscal(Handle, 1, Alpha, X, 1));

  delay<<<1, 1>>>();
  CHECK(cudaGetLastError());
  CHECK(cublasSscal(Handle, 1, Alpha, X, 1));
  const bool HostWaited = cudaStreamQuery(0) == cudaSuccess;

  CHECK(cudaMemcpy(&Value, X, sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(Alpha));
  EXPECT_EQ(Value, 8);
  EXPECT_EQ(HostWaited, false);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaFree(X));
}
