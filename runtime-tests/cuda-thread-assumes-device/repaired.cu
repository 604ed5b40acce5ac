#include "../Proof.h"
#include <thread>

__global__ void compute(int *Out) { *Out = 42; }

static void work(int *Out) {
  CHECK(cudaSetDevice(1));
  compute<<<1, 1>>>(Out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

int main() {
  CHECK(cudaSetDevice(1));
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  std::thread Worker(work, Out);
  Worker.join();
  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
  CHECK(cudaFree(Out));
}
