#include "../Proof.h"

__global__ void keep(long long *Out, long long Stride) { *Out = Stride; }

static void launch(long long *Out, int Stride) {
  keep<<<1, 1>>>(Out, Stride);
  CHECK(cudaGetLastError());
}

int main() {
  long long *Out, Rows = 786432, Width = 4096;
  CHECK(cudaMallocManaged(&Out, sizeof(long long)));
  launch(Out, Rows * Width);
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(*Out, Rows * Width);
  CHECK(cudaFree(Out));
}
