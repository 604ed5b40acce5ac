#include "../Proof.h"

int main() {
  const int Count = 8;
  const float Values[Count] = {1, 2, 3, 4, 5, 6, 7, 8};
  float *Device;
  CHECK(cudaMalloc(&Device, Count * sizeof(float)));
  CHECK(cudaMemcpy(Device, Values, Count * sizeof(float),
                   cudaMemcpyHostToDevice));
  float Back[Count] = {};
  CHECK(
      cudaMemcpy(Back, Device, Count * sizeof(*Back), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[7], 8);
  CHECK(cudaFree(Device));
}
