#include "../Proof.h"

int main() {
  int *Distances;
  CHECK(cudaMalloc(&Distances, 4 * sizeof(int)));
  CHECK(cudaMemset(Distances, 1000, 4 * sizeof(int)));
  int Back[4];
  CHECK(cudaMemcpy(Back, Distances, sizeof(Back), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Back[3], 1000);
  CHECK(cudaFree(Distances));
}
