#include "../Proof.h"

constexpr int Count = 70000;

__global__ void fillRows(int *Data) { Data[blockIdx.x] = 7; }

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  fillRows<<<dim3(Count, 1), 1>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
