#include "../Proof.h"

__global__ void work() {}

int main() {
  cudaStream_t Trunk, Fork;
  cudaEvent_t Marker;
  CHECK(cudaStreamCreate(&Trunk));
  CHECK(cudaStreamCreate(&Fork));
  CHECK(cudaEventCreate(&Marker));
  CHECK(cudaStreamBeginCapture(Trunk, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(Marker, Trunk));
  CHECK(cudaStreamWaitEvent(Fork, Marker));
  work<<<1, 1, 0, Fork>>>();
  CHECK(cudaGetLastError());
  CHECK(cudaEventRecord(Marker, Fork));
  CHECK(cudaStreamWaitEvent(Trunk, Marker));
  cudaGraph_t Graph;
  CHECK(cudaStreamEndCapture(Trunk, &Graph));
  CHECK(cudaGraphDestroy(Graph));
  CHECK(cudaEventDestroy(Marker));
  CHECK(cudaStreamDestroy(Fork));
  CHECK(cudaStreamDestroy(Trunk));
}
