#include "../Proof.h"

__global__ void numberRows(float *Image, size_t Pitch) {
  float *Row = (float *)((char *)Image + blockIdx.x * Pitch);
  Row[threadIdx.x] = blockIdx.x;
}

int main() {
  const int Width = 50, Height = 4;
  const size_t RowBytes = Width * sizeof(float);
  float *Image;
  size_t Pitch;
  CHECK(cudaMallocPitch(&Image, &Pitch, RowBytes, Height));
  CHECK(cudaMemset2D(Image, Pitch, 0, RowBytes, Height));
  numberRows<<<Height, Width>>>(Image, Pitch);
  CHECK(cudaGetLastError());
  float Back[Height][Width];
  CHECK(cudaMemcpy2D(Back, RowBytes, Image, Pitch, RowBytes, Height,
                     cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[3][0], 3);
  CHECK(cudaFree(Image));
}
