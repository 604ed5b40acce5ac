#include "../Delay.h"
#include "../Proof.h"

__global__ void compute(int *Out) { *Out = 42; }

int main() {
  int *Device, *Pinned;
  CHECK(cudaMalloc(&Device, sizeof(int)));
  CHECK(cudaMallocHost(&Pinned, sizeof(int)));
  *Pinned = 0;
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));

  delay<<<1, 1, 0, Stream>>>();
  CHECK(cudaGetLastError());
  compute<<<1, 1, 0, Stream>>>(Device);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpyAsync(Pinned, Device, sizeof(int), cudaMemcpyDeviceToHost,
                        Stream));
  CHECK(cudaStreamSynchronize(Stream));
  const int Value = *Pinned;
  CHECK(cudaStreamSynchronize(Stream));

  EXPECT_EQ(Value, 42);
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaFreeHost(Pinned));
  CHECK(cudaFree(Device));
}
