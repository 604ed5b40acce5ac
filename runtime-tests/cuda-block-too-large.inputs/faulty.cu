#include "../Proof.h"

__global__ void fill(int *Data, int N) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Data[I] = 7;
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "1025");
  if (N < 1 || N > 1000000)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, N * sizeof(int)));
  fill<<<1, N>>>(Data, N);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[N - 1], 7);
  CHECK(cudaFree(Data));
}
