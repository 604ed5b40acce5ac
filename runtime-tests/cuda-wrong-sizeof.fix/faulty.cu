#include "../Proof.h"

int main() {
  const int Count = 7;
  const double Values[Count] = {1, 2, 3, 4, 5, 6, 7};
  double *Device;
  CHECK(cudaMalloc(&Device, sizeof(Values)));
  CHECK(cudaMemcpy(Device, Values, sizeof(Values), cudaMemcpyHostToDevice));
  double Back[Count] = {};
  CHECK(
      cudaMemcpy(Back, Device, Count * sizeof(float), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[6], 7);
  CHECK(cudaFree(Device));
}
