#include "../Proof.h"

int main() {
  const int Width = 3, Height = 2;
  const size_t RowBytes = Width * sizeof(float);
  const float Image[Height][Width] = {{1, 2, 3}, {4, 5, 6}};
  float *Device;
  size_t Pitch;
  CHECK(cudaMallocPitch(&Device, &Pitch, RowBytes, Height));
  CHECK(cudaMemcpy2D(Device, Pitch, Image, RowBytes, RowBytes, Height,
                     cudaMemcpyHostToDevice));
  float Back[Height][Width] = {};
  CHECK(cudaMemcpy2D(Back, RowBytes, Device, Pitch, Width * sizeof(*Device),
                     Height, cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[1][2], 6);
  CHECK(cudaFree(Device));
}
