#include "../Delay.h"
#include "../Proof.h"

__global__ void store(int *Out, int Value) { *Out = Value; }
__global__ void copy(const int *In, int *Out) { *Out = *In; }

int main() {
  cudaStream_t Producer, Consumer;
  CHECK(cudaStreamCreate(&Producer));
  CHECK(cudaStreamCreate(&Consumer));
  int *Out, *First, *Second;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  CHECK(cudaMallocAsync(&First, sizeof(int), Producer));
  store<<<1, 1, 0, Producer>>>(First, 42);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(Producer));

  delay<<<1, 1, 0, Consumer>>>();
  CHECK(cudaGetLastError());
  copy<<<1, 1, 0, Consumer>>>(First, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaFreeAsync(First, Consumer));

  CHECK(cudaMallocAsync(&Second, sizeof(int), Producer));
  store<<<1, 1, 0, Producer>>>(Second, 7);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
  CHECK(cudaFree(Second));
  CHECK(cudaFree(Out));
  CHECK(cudaStreamDestroy(Consumer));
  CHECK(cudaStreamDestroy(Producer));
}
