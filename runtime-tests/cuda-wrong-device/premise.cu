#include "../Proof.h"
#include <cuda.h>

int main() {
  cudaEvent_t Foreign, Own;
  CHECK(cudaSetDevice(0));
  CHECK(cudaEventCreate(&Foreign));

  // A second context stands in for a second device.
  CUcontext Second;
  CHECK(cuCtxCreate(&Second, nullptr, 0, 0));
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));
  CHECK(cudaEventCreate(&Own));
  CHECK(cudaEventRecord(Own, Stream));
  EXPECT_EQ(cudaEventRecord(Foreign, Stream), cudaErrorInvalidResourceHandle);
}
