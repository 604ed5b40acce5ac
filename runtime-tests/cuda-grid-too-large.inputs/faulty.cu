#include "../Proof.h"

__global__ void fill(int *Data) { Data[blockIdx.y] = 7; }

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "65536");
  if (N < 1)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, N * sizeof(int)));
  fill<<<dim3(1, N), 1>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[N - 1], 7);
  CHECK(cudaFree(Data));
}
