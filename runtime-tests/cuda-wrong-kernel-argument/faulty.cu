#include "../Proof.h"

__global__ void keep(double *Out, double Value) { *Out = Value; }

int main() {
  double *Out;
  CHECK(cudaMallocManaged(&Out, sizeof(double)));
  long long Value = 42;
  void *Arguments[] = {&Out, &Value};
  CHECK(cudaLaunchKernel((void *)keep, 1, 1, Arguments));
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(*Out, 42);
  CHECK(cudaFree(Out));
}
