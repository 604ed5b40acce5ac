#include "../Delay.h"
#include "../Proof.h"

int main() {
  int *Device, *Staging;
  CHECK(cudaMalloc(&Device, 2 * sizeof(int)));
  CHECK(cudaMallocHost(&Staging, sizeof(int)));
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));

  delay<<<1, 1, 0, Stream>>>();
  CHECK(cudaGetLastError());
  for (int I = 0; I < 2; ++I) {
    *Staging = I + 1;
    CHECK(cudaMemcpyAsync(Device + I, Staging, sizeof(int),
                          cudaMemcpyHostToDevice, Stream));
    CHECK(cudaStreamSynchronize(Stream));
  }
  CHECK(cudaStreamSynchronize(Stream));

  int Back[2];
  CHECK(cudaMemcpy(Back, Device, sizeof(Back), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[0], 1);
  EXPECT_EQ(Back[1], 2);
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaFreeHost(Staging));
  CHECK(cudaFree(Device));
}
