#include "../Proof.h"

__global__ void count(int *Total) { atomicAdd(Total, 1); }

int main() {
  int *Total, Result;
  CHECK(cudaMalloc(&Total, sizeof(int)));
  count<<<1, 64>>>(Total);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(&Result, Total, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Result, 64);
  CHECK(cudaFree(Total));
}
