#include "../Proof.h"

constexpr int Width = 32, Height = 16, Count = Width * Height;

__global__ void fill(int *Data) {
  const int Row = blockIdx.y * blockDim.x + threadIdx.y;
  if (Row < Height)
    Data[Row * Width + threadIdx.x] = 7;
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  fill<<<dim3(1, Height / 8), dim3(Width, 8)>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
