#include "../Proof.h"

__global__ void least(int *Data, int N) {
  int Value = threadIdx.x < N ? threadIdx.x + 7 : 1000;
  for (int Step = 16; Step > 0; Step /= 2)
    Value = min(Value, __shfl_down_sync(0xffffffff, Value, Step));
  if (threadIdx.x == 0)
    Data[0] = Value;
}

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "3");
  if (N < 1 || N > 8)
    return 1;
  int *Data;
  CHECK(cudaMallocManaged(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, N * sizeof(int)));
  least<<<1, 32>>>(Data, N);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 7);
  CHECK(cudaFree(Data));
}
