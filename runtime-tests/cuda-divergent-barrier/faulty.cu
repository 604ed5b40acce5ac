#include "../Proof.h"

constexpr int Count = 64;

__global__ void broadcast(int *Data) {
  __shared__ int Value;
  if (threadIdx.x < 32) {
    Value = 7;
    __syncthreads();
  } else {
    __syncthreads();
    Data[threadIdx.x] = Value;
  }
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  broadcast<<<1, Count>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
