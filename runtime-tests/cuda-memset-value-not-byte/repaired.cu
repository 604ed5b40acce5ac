#include "../Proof.h"

__global__ void fill(int *Values, int Value) { Values[threadIdx.x] = Value; }

int main() {
  int *Distances;
  CHECK(cudaMalloc(&Distances, 4 * sizeof(int)));
  fill<<<1, 4>>>(Distances, 1000);
  CHECK(cudaGetLastError());
  int Back[4];
  CHECK(cudaMemcpy(Back, Distances, sizeof(Back), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[3], 1000);
  CHECK(cudaFree(Distances));
}
