#include "../Proof.h"

int main() {
  cudaEvent_t Done;
  cudaStream_t Stream;
  CHECK(cudaSetDevice(0));
  CHECK(cudaEventCreate(&Done));
  CHECK(cudaSetDevice(1));
  CHECK(cudaStreamCreate(&Stream));
  CHECK(cudaEventRecord(Done, Stream));
  CHECK(cudaEventSynchronize(Done));
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaEventDestroy(Done));
}
