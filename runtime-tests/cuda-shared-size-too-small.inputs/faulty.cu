#include "../Proof.h"

__global__ void reverse(int *Data, int N) {
  extern __shared__ int Staged[];
  for (int I = threadIdx.x; I < N; I += blockDim.x)
    Staged[N + I] = I;
  __syncthreads();
  for (int I = threadIdx.x; I < N; I += blockDim.x)
    Data[I] = Staged[2 * N - 1 - I];
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "2048");
  if (N < 1 || N > 4096)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, N * sizeof(int)));
  reverse<<<1, 256, N * sizeof(int)>>>(Data, N);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], N - 1);
  CHECK(cudaFree(Data));
}
