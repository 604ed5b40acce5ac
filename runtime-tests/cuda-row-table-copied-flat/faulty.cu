#include "../Proof.h"

int main() {
  const int Width = 2, Height = 4;
  const size_t RowBytes = Width * sizeof(float);
  float **Rows = new float *[Height];
  for (int Y = 0; Y < Height; ++Y)
    Rows[Y] = new float[Width]{1, 2};
  float *Device;
  size_t Pitch;
  CHECK(cudaMallocPitch(&Device, &Pitch, RowBytes, Height));
  CHECK(cudaMemcpy2D(Device, Pitch, Rows, RowBytes, RowBytes, Height,
                     cudaMemcpyHostToDevice));
  float Back[Height][Width];
  CHECK(cudaMemcpy2D(Back, RowBytes, Device, Pitch, RowBytes, Height,
                     cudaMemcpyDeviceToHost));
  const bool Intact = Back[3][0] == 1 && Back[3][1] == 2;
  EXPECT_EQ(Intact, true);
  CHECK(cudaFree(Device));
  for (int Y = 0; Y < Height; ++Y)
    delete[] Rows[Y];
  delete[] Rows;
}
