#include "../Proof.h"

__global__ void overlap(int *Data, int Hop) {
  int *Window = Data + blockIdx.x * Hop;
  for (int I = threadIdx.x; I < 128; I += blockDim.x)
    atomicAdd(&Window[I], 1);
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "1");
  if (N < 1 || N > 64)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, (N * 100 + 128) * sizeof(int)));
  CHECK(cudaMemset(Data, 0, (N * 100 + 128) * sizeof(int)));
  overlap<<<100, 64>>>(Data, N);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[100], 100);
  CHECK(cudaFree(Data));
}
