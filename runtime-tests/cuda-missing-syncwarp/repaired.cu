#include "../Proof.h"

constexpr int Count = 1;

__global__ void sum(int *Data) {
  volatile __shared__ int Partial[32];
  Partial[threadIdx.x] = 1;
  __syncwarp();
  for (int Step = 16; Step > 0; Step /= 2) {
    if (threadIdx.x < Step)
      Partial[threadIdx.x] += Partial[threadIdx.x + Step];
    __syncwarp();
  }
  if (threadIdx.x == 0)
    Data[0] = Partial[0];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  sum<<<1, 32>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], 32);
  CHECK(cudaFree(Data));
}
