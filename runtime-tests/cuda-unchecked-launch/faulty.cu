#include "../Proof.h"

__global__ void count(int *Total) { atomicAdd(Total, 1); }

int main(int Argc, char **Argv) {
  const int Threads = std::atoi(Argc > 1 ? Argv[1] : "2048");
  int *Total;
  CHECK(cudaMalloc(&Total, sizeof(int)));
  CHECK(cudaMemset(Total, 0, sizeof(int)));
  count<<<1, Threads>>>(Total);
  CHECK(cudaDeviceSynchronize());
  int Count;
  CHECK(cudaMemcpy(&Count, Total, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Count, Threads);
  CHECK(cudaFree(Total));
}
