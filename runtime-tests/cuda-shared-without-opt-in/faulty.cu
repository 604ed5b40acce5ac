#include "../Proof.h"

constexpr int Count = 1, Elements = 16384;

__global__ void stage(int *Data) {
  extern __shared__ int Staged[];
  Staged[Elements - 1] = 7;
  Data[0] = Staged[Elements - 1];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  const int Bytes = Elements * sizeof(int);
  stage<<<1, 1, Bytes>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
