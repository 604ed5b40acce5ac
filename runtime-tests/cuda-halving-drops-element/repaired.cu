#include "../Proof.h"

constexpr int Count = 96;

__global__ void count(int *Data) {
  __shared__ int Partial[Count];
  Partial[threadIdx.x] = Data[threadIdx.x];
  __syncthreads();
  for (int Left = blockDim.x; Left > 1; Left = (Left + 1) / 2) {
    if (threadIdx.x < Left / 2)
      Partial[threadIdx.x] += Partial[threadIdx.x + (Left + 1) / 2];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    Data[0] = Partial[0];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  for (int I = 0; I < Count; ++I)
    Data[I] = 1;
  count<<<1, Count>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[0], Count);
  CHECK(cudaFree(Data));
}
