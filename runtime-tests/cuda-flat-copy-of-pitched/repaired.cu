#include "../Proof.h"

int main() {
  const int Width = 50, Height = 50;
  const size_t RowBytes = Width * sizeof(float);
  float Image[Height][Width] = {{1}, {2}}, Back[Height][Width];
  float *Device;
  size_t Pitch;
  CHECK(cudaMallocPitch(&Device, &Pitch, RowBytes, Height));
  CHECK(cudaMemcpy2D(Device, Pitch, Image, RowBytes, RowBytes, Height,
                     cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy2D(Back, RowBytes, Device, Pitch, RowBytes, Height,
                     cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[1][0], 2);
  CHECK(cudaFree(Device));
}
