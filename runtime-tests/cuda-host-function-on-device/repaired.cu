#include "../Proof.h"

constexpr int Count = 1;
using Function = int (*)(int);

__host__ __device__ int addFive(int Value) { return Value + 5; }
__device__ Function OnDevice = addFive;

__global__ void apply(int *Data, Function Work) { Data[0] = Work(2); }

int main() {
  int *Data;
  CHECK(cudaMallocManaged(&Data, Count * sizeof(int)));
  CHECK(cudaMemset(Data, 0, Count * sizeof(int)));
  Function Work = addFive;
  CHECK(cudaMemcpyFromSymbol(&Work, OnDevice, sizeof(Work)));
  apply<<<1, 1>>>(Data, Work);
  CHECK(cudaGetLastError());
  // Which fault it is depends on where the host put the function.
  const bool Finished = cudaDeviceSynchronize() == cudaSuccess;
  EXPECT_EQ(Finished, true);
  EXPECT_EQ(Data[Count - 1], 7);
  CHECK(cudaFree(Data));
}
