#include "../Delay.h"
#include "../Proof.h"

__global__ void produce(int *Data) { *Data = 21; }
__global__ void twice(int *Data) { *Data *= 2; }

static void compute(int *Data, cudaStream_t Stream) {
  produce<<<1, 1, 0, Stream>>>(Data);
  CHECK(cudaGetLastError());
  twice<<<1, 1>>>(Data);
  CHECK(cudaGetLastError());
}

int main() {
  int *Data;
  CHECK(cudaMalloc(&Data, sizeof(int)));
  cudaStream_t Stream;
  CHECK(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));

  delay<<<1, 1, 0, Stream>>>();
  CHECK(cudaGetLastError());
  compute(Data, Stream);
  CHECK(cudaDeviceSynchronize());

  int Value;
  CHECK(cudaMemcpy(&Value, Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaFree(Data));
}
