#include "../Proof.h"

__global__ void increment(const int *In, int *Out) { *Out = *In + 1; }

int main() {
  int *In = nullptr, *Out = nullptr;
  CHECK(cudaMalloc(&In, sizeof(int)));
  CHECK(cudaMalloc(&Out, sizeof(int)));
  CHECK(cudaMemset(In, 0, sizeof(int)));
  increment<<<1, 1>>>(In, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 1);
  CHECK(cudaFree(Out));
  CHECK(cudaFree(In));
}
