#include "../Proof.h"

int main() {
  const int Values[4] = {1, 2, 3, 4};
  int *Device;
  CHECK(cudaMalloc(&Device, sizeof(Values)));
  CHECK(cudaMemcpy(Device, Values, sizeof(Values), cudaMemcpyHostToDevice));
  int Back[4] = {};
  CHECK(cudaMemcpy(Back, Device, sizeof(Back), cudaMemcpyHostToDevice));
  EXPECT_EQ(Back[3], 4);
  CHECK(cudaFree(Device));
}
