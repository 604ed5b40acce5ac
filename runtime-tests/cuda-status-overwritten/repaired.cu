#include "../Proof.h"

int main() {
  size_t Free, Total;
  CHECK(cudaMemGetInfo(&Free, &Total));
  char *Cache = nullptr;
  cudaError_t Status = cudaMalloc(&Cache, 2 * Total);
  if (Status != cudaSuccess)
    CHECK(cudaMalloc(&Cache, 4096));
  CHECK(cudaMemset(Cache, 0, 4096));
  CHECK(cudaFree(Cache));
}
