#include "../Proof.h"

__global__ void compute(int *Out) { *Out = 42; }

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  CHECK(cudaSetDevice(1));
  compute<<<1, 1>>>(Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
  CHECK(cudaFree(Out));
}
