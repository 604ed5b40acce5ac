#include "../Proof.h"

constexpr int Count = 64;

__global__ void spread(int *Data) {
  extern __shared__ int High[];
  extern __shared__ int Low[];
  High[threadIdx.x] = 9;
  Low[threadIdx.x] = 2;
  __syncthreads();
  Data[threadIdx.x] = High[threadIdx.x ^ 1] - Low[threadIdx.x ^ 1];
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  spread<<<1, Count, 2 * Count * sizeof(int)>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
