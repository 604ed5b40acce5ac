#include "../Proof.h"

constexpr size_t Count = (size_t(1) << 32) + 1024;

__global__ void mark(char *Data) {
  const size_t I = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  Data[I] = 7;
}

int main() {
  char *Data;
  CHECK(cudaMalloc(&Data, Count * sizeof(char)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(char)));
  mark<<<Count / 1024, 1024>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  char Last = 0;
  CHECK(cudaMemcpy(&Last, Data + Count - 1, 1, cudaMemcpyDeviceToHost));
  EXPECT_EQ(Last, 7);
  CHECK(cudaFree(Data));
}
