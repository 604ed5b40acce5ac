#include "../Proof.h"

constexpr int Count = 8;

__global__ void fill(float *Data) {
  *reinterpret_cast<float4 *>(Data) = make_float4(7, 7, 7, 7);
}

int main() {
  float *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(float)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(float)));
  fill<<<1, 1>>>(Data + 1);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[4], 7);
  CHECK(cudaFree(Data));
}
