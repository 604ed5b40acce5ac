#include "../Proof.h"

int main() {
  size_t Free, Total;
  CHECK(cudaMemGetInfo(&Free, &Total));
  char *Cache = nullptr;
  cudaMalloc(&Cache, 2 * Total);
  CHECK(cudaMemset(Cache, 0, 4096));
  CHECK(cudaFree(Cache));
}
