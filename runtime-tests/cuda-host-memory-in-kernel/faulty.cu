#include "../Proof.h"

__global__ void twice(int *Values) { Values[threadIdx.x] *= 2; }

int main() {
  int Values[4] = {1, 2, 3, 4};
  int *Device;
  CHECK(cudaMalloc(&Device, sizeof(Values)));
  CHECK(cudaMemcpy(Device, Values, sizeof(Values), cudaMemcpyHostToDevice));
  twice<<<1, 4>>>(Values);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(Values, Device, sizeof(Values), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Values[3], 8);
  CHECK(cudaFree(Device));
}
