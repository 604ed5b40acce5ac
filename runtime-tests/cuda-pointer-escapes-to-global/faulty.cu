#include "../Proof.h"

__device__ int *Saved;

__global__ void prepare() {
  __shared__ int Squares[32];
  Squares[threadIdx.x] = threadIdx.x * threadIdx.x;
  if (threadIdx.x == 0)
    Saved = Squares;
}

__global__ void lookUp(int *Out) { Out[threadIdx.x] = Saved[threadIdx.x]; }

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, 32 * sizeof(int)));
  prepare<<<1, 32>>>();
  CHECK(cudaGetLastError());
  lookUp<<<1, 32>>>(Out);
  CHECK(cudaGetLastError());
  int Last;
  CHECK(cudaMemcpy(&Last, Out + 31, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Last, 961);
  CHECK(cudaFree(Out));
}
