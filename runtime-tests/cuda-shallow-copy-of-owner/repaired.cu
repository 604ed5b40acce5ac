#include "../Proof.h"

struct Buffer {
  int *Data;
  Buffer() { CHECK(cudaMalloc(&Data, sizeof(int))); }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { CHECK(cudaFree(Data)); }
};

__global__ void compute(int *Out) { *Out = 42; }

int main() {
  Buffer Out;
  compute<<<1, 1>>>(Out.Data);
  CHECK(cudaGetLastError());
  int Value;
  CHECK(cudaMemcpy(&Value, Out.Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
}
