#include "../Proof.h"

int main() {
  const int Count = 1024;
  const int Values[Count] = {7};
  int *Device;
  CHECK(cudaMalloc(&Device, (Count + 1) * sizeof(int)));
  CHECK(cudaMemcpy(Device + 1, Values, Count * sizeof(int),
                   cudaMemcpyHostToDevice));
  int First;
  CHECK(cudaMemcpy(&First, Device + 1, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(First, 7);
  CHECK(cudaFree(Device));
}
