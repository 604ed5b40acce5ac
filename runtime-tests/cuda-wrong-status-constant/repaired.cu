#include "../Proof.h"
#include <cublas_v2.h>

int main() {
  size_t Free, Total;
  CHECK(cudaMemGetInfo(&Free, &Total));
  char *Cache = nullptr;
  cudaError_t Status = cudaMalloc(&Cache, 2 * Total);
  if (Status == cudaErrorMemoryAllocation)
    Status = cudaMalloc(&Cache, 4096);
  CHECK(Status);
  CHECK(cudaMemset(Cache, 0, 4096));
  CHECK(cudaFree(Cache));
}
