#include "../Proof.h"

__device__ int Result;

__global__ void compute() { Result = 42; }

int main() {
  compute<<<1, 1>>>();
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int Value;
  CHECK(cudaMemcpyFromSymbol(&Value, Result, sizeof(Value)));
  EXPECT_EQ(Value, 42);
}
