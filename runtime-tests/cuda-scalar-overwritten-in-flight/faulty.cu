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
  CHECK(cudaDeviceSynchronize());
  cudaStream_t Stream;
  CHECK(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  cublasHandle_t Handle;
  CHECK(cublasCreate(&Handle));
  CHECK(cublasSetStream(Handle, Stream));
  CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
  // The first call loads the library's kernel, which waits for the device.
  CHECK(cublasSscal(Handle, 1, Alpha, X, 1));
  CHECK(cudaStreamSynchronize(Stream));

  delay<<<1, 1, 0, Stream>>>();
  CHECK(cudaGetLastError());
  CHECK(cublasSscal(Handle, 1, Alpha, X, 1));
  const float Next = 0;
  CHECK(cudaMemcpy(Alpha, &Next, sizeof(float), cudaMemcpyHostToDevice));
  CHECK(cudaStreamSynchronize(Stream));

  CHECK(cudaMemcpy(&Value, X, sizeof(float), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 8);
  CHECK(cublasDestroy(Handle));
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaFree(Alpha));
  CHECK(cudaFree(X));
}
