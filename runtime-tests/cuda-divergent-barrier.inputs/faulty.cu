#include "../Proof.h"

__global__ void rounds(int *Data, int N) {
  for (int I = threadIdx.x; I < N; I += blockDim.x) {
    Data[I] = 7;
    __syncthreads();
  }
  __syncthreads();
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "33");
  if (N < 1)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, N * sizeof(int)));
  rounds<<<1, 64>>>(Data, N);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[N - 1], 7);
  CHECK(cudaFree(Data));
}
