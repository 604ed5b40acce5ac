#include "../Proof.h"

struct Buffer {
  int *Data;
  Buffer() { CHECK(cudaMalloc(&Data, sizeof(int))); }
  ~Buffer() { CHECK(cudaFree(Data)); }
};

__global__ void compute(Buffer Out) { *Out.Data = 42; }

int main() {
  Buffer Out;
  compute<<<1, 1>>>(Out);
  CHECK(cudaGetLastError());
  int Value;
  CHECK(cudaMemcpy(&Value, Out.Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
}
