#include "../Proof.h"

__global__ void clear(int *Data, int Stride) {
  *reinterpret_cast<int4 *>(Data + threadIdx.x * Stride) = {7, 7, 7, 7};
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "5");
  if (N < 4 || N > 1000000)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, size_t(N + 3) * 32 * sizeof(int)));
  CHECK(cudaMemset(Data, 0, size_t(N + 3) * 32 * sizeof(int)));
  clear<<<1, 32>>>(Data, (N + 3) / 4 * 4);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 7);
  CHECK(cudaFree(Data));
}
