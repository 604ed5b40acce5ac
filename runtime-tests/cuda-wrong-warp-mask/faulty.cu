#include "../Proof.h"

constexpr int Count = 1;

__global__ void least(int *Data) {
  int Value = threadIdx.x + 7;
  if (threadIdx.x < 8) {
    for (int Step = 16; Step > 0; Step /= 2)
      Value = min(Value, __shfl_down_sync(0xffffffff, Value, Step));
    if (threadIdx.x == 0)
      Data[0] = Value;
  }
}

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  least<<<1, 32>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
