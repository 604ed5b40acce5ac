#include "../Proof.h"

int main() {
  const int Count = 1 << 20;
  const size_t Bytes = Count * sizeof(int);
  int *Device;
  CHECK(cudaMalloc(&Device, Bytes));
  CHECK(cudaMemset(Device, 0xff, Bytes));
  int Last;
  CHECK(cudaMemcpy(&Last, Device + Count - 1, sizeof(int),
                   cudaMemcpyDeviceToHost));
  EXPECT_EQ(Last, -1);
  CHECK(cudaFree(Device));
}
