#include "../Proof.h"

constexpr size_t Count = (size_t(1) << 32) + 1;

__global__ void markRows(char *Data, unsigned Pitch) {
  const size_t Start = static_cast<size_t>(blockIdx.x) * Pitch;
  Data[Start] = 7;
}

int main() {
  char *Data;
  CHECK(cudaMalloc(&Data, Count * sizeof(char)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(char)));
  const unsigned Pitch = std::strtoul("2147483648", nullptr, 10);
  markRows<<<3, 1>>>(Data, Pitch);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  char Last = 0;
  CHECK(cudaMemcpy(&Last, Data + Count - 1, 1, cudaMemcpyDeviceToHost));
  EXPECT_EQ(Last, 7);
  CHECK(cudaFree(Data));
}
