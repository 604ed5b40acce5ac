#include "../Proof.h"

__global__ void square(int Value, int *Out) { *Out = Value * Value; }

static int squareOnDevice(int Value) {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  square<<<1, 1>>>(Value, Out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(Out));
  return Value;
}

int main() {
  int Sum = 0;
  for (int I = 1; I <= 3; ++I)
    Sum += squareOnDevice(I);
  EXPECT_EQ(Sum, 14);
}
