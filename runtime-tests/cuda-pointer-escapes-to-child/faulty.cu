#include "../Proof.h"

__global__ void child(const int *In, int *Out) { *Out = In[0] + In[1]; }

__device__ void add(const int *In, int *Out) {
  child<<<1, 1>>>(In, Out);
  if (cudaGetLastError() != cudaSuccess)
    __trap();
}

__global__ void parent(int *Out) {
  __shared__ int Terms[2];
  Terms[0] = 40;
  Terms[1] = 2;
  add(Terms, Out);
}

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  parent<<<1, 1>>>(Out);
  CHECK(cudaGetLastError());
  int Sum;
  CHECK(cudaMemcpy(&Sum, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Sum, 42);
  CHECK(cudaFree(Out));
}
