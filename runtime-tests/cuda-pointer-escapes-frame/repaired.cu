#include "../Proof.h"

__device__ __noinline__ int *multiples(int Step, int *Values) {
  for (int I = 0; I < 8; ++I)
    Values[I] = I * Step;
  return Values;
}

__global__ void add(int Index, int *Out) {
  int First[8], Second[8];
  const int *Twos = multiples(2, First);
  const int *Tens = multiples(10, Second);
  *Out = Twos[Index] + Tens[Index];
}

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  add<<<1, 1>>>(3, Out);
  CHECK(cudaGetLastError());
  int Sum;
  CHECK(cudaMemcpy(&Sum, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Sum, 36);
  CHECK(cudaFree(Out));
}
